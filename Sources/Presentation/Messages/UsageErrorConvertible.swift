import Text

/// An error in the user's input that has a message and a suggested fix.
package protocol UsageErrorConvertible: Error {
    var usageError: UsageError { get }
}
