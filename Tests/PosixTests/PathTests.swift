import Posix
import Testing

@Test(arguments: [("/a/b", "/a"), ("/a", "/"), ("a", "."), ("a/b/", "a")])
func parentDirectoryDropsTheLastComponent(path: String, expected: String) {
    #expect(File.parentDirectory(of: path) == expected)
}
