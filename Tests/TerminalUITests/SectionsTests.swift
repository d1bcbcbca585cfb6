import FakeGitHub
import TerminalUI
import TestSupport
import Testing

private func makeNumberedSection(_ itemCount: Int, header: String, layout: Layout = Layout()) -> Section {
    Section(
        header: [Span(header)], footer: [Span("end")], layout: layout, cell: TextCell(aligning: []),
        itemCount: itemCount
    ) {
        .init([Span("\($0)")])
    }
}

@Test func pageCombinesGridAndCarouselSections() {
    var carousel = makeNumberedSection(
        9, header: "B", layout: Layout(itemWidth: .atLeast(3), scrollsHorizontally: true))
    carousel.horizontalScrollOffset = 4
    let page = Page(
        [makeNumberedSection(3, header: "A", layout: Layout(itemWidth: .atLeast(5), rowGap: 1)), carousel], width: 16,
        hasSectionBorders: true
    )
    #expect(
        page.layoutRows.flatMap { page.renderCanvas(for: $0).plainTextRows } == [
            "╭─ A ──────────╮", "│ 0     1      │", "│              │", "│ 2            │", "╰──────── end ─╯",
            "╭─ B ──────────╮", "│ 4   5   6    │", "╰──────── end ─╯",
        ])
}

@Test func columnsNeverOverlapOrOverflow() {
    var random = SeededGenerator(seed: 1)
    for _ in 0..<scaleIterationCount(1000) {
        let size = random.nextInteger(in: 1...80)
        let width = random.nextInteger(in: 0...250)
        let layout = Layout(
            itemWidth: random.pickElement(from: [.fraction(of: size), .atLeast(size)]),
            columnGap: random.nextInteger(in: 0...3), inset: random.nextInteger(in: 0...4))
        let edges = layout.columnRanges(forWidth: width).flatMap { [$0.lowerBound, $0.upperBound] }
        #expect(!edges.isEmpty)
        #expect([0] + edges + [width] == ([0] + edges + [width]).sorted())
    }
}

@Test func headerIsPinnedAtTheEndOfAMillionItems() {
    let page = Page([makeNumberedSection(1_000_000, header: "All")], width: 8)
    var canvas = Canvas(size: Size(width: 8, height: 4))
    let viewport = Viewport(page, height: 4, anchor: page.layoutRow(ofItem: 999_999, inSection: 0), near: 0)
    viewport.draw(in: canvas.bounds, on: &canvas)
    #expect(canvas.plainTextRows == ["All ────", "999998", "999999", "     end"])
}
