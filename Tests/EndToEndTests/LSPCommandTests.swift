import FakeGitHub
import Posix
import TestSupport
import Testing

private func frameMessage(_ body: String) -> String { "Content-Length: \(body.utf8.count)\r\n\r\n" + body }

private let initializeMessages =
    frameMessage(#"{"id":1,"method":"initialize","params":{"capabilities":{}}}"#)
    + frameMessage(#"{"method":"initialized"}"#)

private func makeDidOpenMessage(_ text: String) -> String {
    frameMessage(
        #"{"method":"textDocument/didOpen","params":{"textDocument":{"uri":"file:///a.md","text":"\#(text)"}}}"#)
}

/// Applies a quick fix and a completion to Neovim's buffer, and writes the diagnostic and hover text to `results`.
private let neovimScript = """
    local results = {}
    local client = vim.lsp.start_client({ cmd = { 'ghcache', 'lsp' } })
    vim.lsp.buf_attach_client(0, client)
    local function wait_until(condition) assert(vim.wait(120000, condition, 10)) end
    local function send_request(method, parameters)
      return vim.lsp.buf_request_sync(0, 'textDocument/' .. method, parameters, 120000)[client].result
    end
    local function make_params(line, character)
      local position = { line = line, character = character }
      return { textDocument = vim.lsp.util.make_text_document_params(), position = position,
               range = { start = position, ['end'] = position }, context = { diagnostics = {} } }
    end

    wait_until(function() return #vim.diagnostic.get(0) == 1 end)
    table.insert(results, vim.diagnostic.get(0)[1].message)
    vim.lsp.util.apply_workspace_edit(send_request('codeAction', make_params(0, 6))[1].edit, 'utf-16')
    wait_until(function() return #vim.diagnostic.get(0) == 0 end)

    vim.api.nvim_buf_set_lines(0, 1, 1, false, { '/🎉 @quill' })
    vim.lsp.util.apply_text_edits({ send_request('completion', make_params(1, 10)).items[1].textEdit }, vim.fn.bufnr(), 'utf-16')
    table.insert(results, vim.split(send_request('hover', make_params(1, 6)).contents.value, '\\n')[1])
    vim.fn.writefile(results, 'results')
    vim.cmd('wq')
    """

@Test func neovimReceivesQuickFixCompletionAndHover() throws {
    let fixture = try CLIFixture()
    let (id, login) = try fixture.findMember(at: 2, of: .team("core"))
    try fixture.run("ghcache sync team:acme/core --no-avatars")
    fixture.github.updateState {
        $0.updateAccount(id) { ($0.login, $0.name, $0.pronouns) = ("zq-dev", "Zoë Quillfeather", nil) }
    }
    try fixture.run("ghcache sync --no-avatars --max-age 0s")
    try fixture.home.write("/é😀 @\(login)\r\n".utf8, to: "CODEOWNERS")
    try fixture.home.write(neovimScript.utf8, to: "script.lua")

    try fixture.run("nvim --headless --clean -n CODEOWNERS -c 'luafile script.lua' -c cquit")
    #expect(try fixture.home.readText(of: "CODEOWNERS") == "/é😀 @zq-dev\r\n/🎉 @zq-dev\r\n")
    #expect(
        try fixture.home.readText(of: "results") == "@\(login) was renamed to @zq-dev\n**Zoë Quillfeather** · @zq-dev\n"
    )
}

@Test func serverStartsWithoutACacheAndPublishesDiagnosticsAfterASync() throws {
    let fixture = try CLIFixture()
    let (id, login) = try fixture.findMember(at: 2, of: .team("core"))
    let (input, requests) = try File.makePipe(named: "requests")
    let (responses, output) = try File.makePipe(named: "responses")
    let server = try fixture.spawn([CLIFixture.executablePath, "lsp", "--stdio"], input: input, output: output)
    try requests.write(initializeMessages + makeDidOpenMessage("@" + login))
    #expect(try responses.read(until: #""diagnostics":[]"#).contains("Run 'ghcache sync'"))

    try fixture.run("ghcache sync team:acme/core --no-avatars")
    fixture.github.updateState { $0.updateAccount(id) { $0.login = "zq-dev" } }
    try fixture.run("ghcache sync --no-avatars --max-age 0s")
    try responses.read(until: "was renamed to @zq-dev")
    try requests.write(frameMessage(#"{"id":2,"method":"shutdown"}"#) + frameMessage(#"{"method":"exit"}"#))
    #expect(server.waitUntilExit() == 0)
}

@Test func oversizedMessageIsSkippedAndEOFWithoutShutdownFails() throws {
    let fixture = try CLIFixture()
    let oversizedMessage = makeDidOpenMessage(String(repeating: "x", count: 17 << 20))
    try fixture.home.write(
        (initializeMessages + oversizedMessage + frameMessage(#"{"id":2,"method":"no/such"}"#)).utf8, to: "input")
    let result = try fixture.run("ghcache lsp <input", expectedStatus: 1)
    #expect(result.standardOutput.contains("larger than 16 MB"))
    #expect(result.standardOutput.contains("-32601"))
    #expect(result.standardError == "")
}
