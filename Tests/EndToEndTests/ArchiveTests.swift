import Testing

@Test func userUnitOfTheArchiveStartsTheUnpackedBinary() throws {
    let fixture = try CLIFixture()
    try fixture.run("'\(CLIFixture.repositoryPath)/scripts/stage-archive' '\(CLIFixture.executablePath)' .local")
    let unitDirectory = ".local/share/systemd/user"
    let printProgram =
        #"sed -n 's|^ExecStart="%Y\(.*\)" daemon$|\#(unitDirectory)\1|p' \#(unitDirectory)/ghcache.service"#
    try fixture.run("test \"$(\(printProgram))\" -ef .local/bin/ghcache")
}
