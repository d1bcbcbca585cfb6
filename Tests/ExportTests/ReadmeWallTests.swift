import Export
import Model
import Testing

@Test func readmeWallReferencesRemoteAvatarURLs() {
    var viewModels = [
        makeViewModel(1, "a") { $0.name = "*Al* <b>\"\n\n# x" }, makeViewModel(2, "b"), makeViewModel(3, "c"),
    ]
    viewModels[0].account.identity.avatarURL = "https://avatars.example/u/1?v=4"
    viewModels[1].account.identity.avatarURL = "https://avatars.example/u/2"
    viewModels[2].account.identity.avatarURL = "data:x"
    viewModels[2].account.identity.htmlURL = "javascript:x"
    var wall = ReadmeWall(columnCount: 2)
    for viewModel in viewModels { wall.addTile(viewModel.account) }
    #expect(
        String(decoding: wall.bytes, as: UTF8.self) == """
            <p>
            <a href="https://github.com/a"><img src="https://avatars.example/u/1?v=4&amp;s=128" width="64" height="64" \
            alt="@a" title="*Al* &lt;b&gt;&quot; # x"></a>
            <a href="https://github.com/b"><img src="https://avatars.example/u/2?s=128" width="64" height="64" alt="@b"></a>
            <br>
            @c
            </p>

            """)
}
