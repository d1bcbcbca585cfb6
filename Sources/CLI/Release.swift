/// Metadata of this release.
enum Release {
    static let version = "0.3.0"
}
