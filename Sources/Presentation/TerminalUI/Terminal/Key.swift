/// A keyboard, paste or mouse event.
package enum Key: Hashable, Sendable {
    case character(Character)
    /// Ctrl with a letter. The associated letter is lowercase.
    case control(Character)
    case up, down, left, right, pageUp, pageDown, home, end, enter, escape, tab, backTab, backspace, delete
    /// Ctrl or Alt with the left or right arrow key.
    case wordLeft, wordRight
    case alt(Character)
    case altBackspace
    case paste(String)
    /// A press of the left mouse button, in zero-based cell coordinates.
    case click(x: Int, y: Int)
    case wheelUp, wheelDown
}
