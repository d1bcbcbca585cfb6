/// The reason that a check could not start or could not rewrite a file.
package enum CheckError: Error {
    case missingLockfile(path: String)
    case invalidLockfile(path: String, line: Int, ParseError)
    case notRegularFile(path: String)
    case modifiedDuringCheck(path: String)
}
