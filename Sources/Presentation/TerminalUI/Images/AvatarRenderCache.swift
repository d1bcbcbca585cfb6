import Dispatch
import Synchronization

/// Draws circular avatars in the best format that the terminal supports.
/// It caches the rendered avatars, so scrolling does not decode the images again.
package final class AvatarRenderCache {
    private struct CacheKey: Hashable {
        let accountID: Int
        let format: AvatarRasterizer.OutputFormat
    }

    private struct CacheEntry {
        let imageData: [UInt8]
        /// Nil if `imageData` cannot be decoded.
        let avatar: AvatarRasterizer.RenderedAvatar?
    }

    /// The work that `drawBatch` has deferred because of cache misses.
    private struct Batch {
        var imagesToRender: [CacheKey: [UInt8]] = [:]
        var deferredDraws: [(inout Canvas) -> Void] = []
    }

    /// The cache is cleared at this size, which is enough for several screens of avatars.
    private static let maxEntryCount = 400

    private let capabilities: TerminalCapabilities
    private let rasterizer: AvatarRasterizer
    private let backgroundRasterizer: AvatarRasterizer
    /// `concurrentPerform` is not used, because its global thread pool would wake an idle process every second.
    private let backgroundQueue = DispatchQueue(label: "avatar-rasterizer")
    private var entries: [CacheKey: CacheEntry] = [:]
    /// Nil except while the closure that is passed to `drawBatch` is running.
    private var currentBatch: Batch?

    package init(capabilities: TerminalCapabilities) {
        self.capabilities = capabilities
        rasterizer = AvatarRasterizer(capabilities: capabilities)
        backgroundRasterizer = AvatarRasterizer(capabilities: capabilities)
    }

    /// Calls `drawCanvases` with uncached avatars deferred, then renders those avatars in parallel and draws them.
    package func drawBatch(_ drawCanvases: () -> [Canvas]) -> [Canvas] {
        currentBatch = Batch()
        var canvases = drawCanvases()
        let batch = currentBatch ?? Batch()
        currentBatch = nil
        if !batch.imagesToRender.isEmpty { renderAndCache(Array(batch.imagesToRender)) }
        for index in canvases.indices { canvases[index].performDeferredDraws { batch.deferredDraws[$0](&$1) } }
        return canvases
    }

    /// Draws the avatar in `area`. Calls `fallback` instead if `imageData` cannot be decoded, or if the terminal
    /// cannot display an image in `area`.
    package func drawAvatar(
        _ imageData: [UInt8], accountID: Int, in area: Rect, on canvas: inout Canvas,
        fallback: @escaping (inout Canvas) -> Void
    ) {
        // A pixel image cannot be clipped, so a partly visible avatar is drawn as a mosaic.
        let usesPixelProtocol = capabilities.pixelProtocol != nil && canvas.isFullyVisible(area)
        let canShowMosaic = capabilities.colorDepth != .none && capabilities.supportsUnicode && area.height > 1
        guard area.width > 0, area.height > 0, usesPixelProtocol || canShowMosaic else { return fallback(&canvas) }

        let format = AvatarRasterizer.OutputFormat(size: area.size, usesPixelProtocol: usesPixelProtocol)
        let key = CacheKey(accountID: accountID, format: format)
        if entries[key]?.imageData != imageData {
            if let drawID = currentBatch?.deferredDraws.count {
                currentBatch?.imagesToRender[key] = imageData
                currentBatch?.deferredDraws.append {
                    self.drawAvatar(imageData, accountID: accountID, in: area, on: &$0, fallback: fallback)
                }
                return canvas.deferDraw(id: drawID)
            }
            renderAndCache([(key, imageData)])
        }
        switch entries[key]?.avatar {
        case .graphic(let bytes): canvas.addGraphic(bytes, in: area)
        case .mosaic(let glyphs):
            for (index, glyph) in glyphs.enumerated() {
                canvas.setGlyph(glyph, x: area.x + index % area.width, y: area.y + index / area.width)
            }
        case nil: fallback(&canvas)
        }
    }

    /// Renders `images` on the calling thread and on `backgroundQueue`, and stores the results in `entries`.
    private func renderAndCache(_ images: [(key: CacheKey, value: [UInt8])]) {
        let nextIndex = Atomic(0)
        let avatars = Mutex<[CacheKey: AvatarRasterizer.RenderedAvatar]>([:])
        @Sendable func renderRemainingImages(with rasterizer: AvatarRasterizer) {
            while true {
                let index = nextIndex.add(1, ordering: .relaxed).oldValue
                guard index < images.count else { return }
                let (key, imageData) = images[index]
                let avatar = rasterizer.renderAvatar(imageData, as: key.format)
                avatars.withLock { $0[key] = avatar }
            }
        }
        if images.count > 1 {
            backgroundQueue.async { [backgroundRasterizer] in renderRemainingImages(with: backgroundRasterizer) }
        }
        renderRemainingImages(with: rasterizer)
        backgroundQueue.sync {}
        if entries.count >= Self.maxEntryCount { entries = [:] }
        for (key, imageData) in images {
            entries[key] = CacheEntry(imageData: imageData, avatar: avatars.withLock { $0[key] })
        }
    }
}
