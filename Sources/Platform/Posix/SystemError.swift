import Glibc

/// A failed system call.
package struct SystemError: Error, Equatable {
    /// The path, program or stream that the call operated on.
    package let resourceName: String
    /// The `errno` value.
    package let code: Int32

    package init(_ resourceName: String, code: Int32 = errno) {
        self.resourceName = resourceName
        self.code = code
    }

    /// The `strerror` message for `code`.
    package var reason: String { String(cString: strerror(code)) }
}
