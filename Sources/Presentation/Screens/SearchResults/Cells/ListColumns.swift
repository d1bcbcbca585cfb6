import Model
import Query
import TerminalUI
import Text

/// The aligned columns of a list. As the width shrinks, the columns with the lowest priority are hidden first.
struct ListColumns {
    private struct Column {
        let priority: Int
        let widthRange: ClosedRange<Int>
        var alignment = Canvas.Alignment.left
        let makeLine: (AccountItem) -> Line?
    }

    private static let columnGap = 2
    private static let namePriority = 11

    private let columns: [Column]

    /// Sizes the columns for the loaded accounts of `results`, and omits each column that is empty for all of them.
    init(for results: [ResultSection]) {
        // Limits `bounds` to the widest value. Most callers measure the UTF-8 length, which is a cheap upper bound on
        // the display width.
        func fitWidths(_ bounds: ClosedRange<Int>, _ measure: (AccountViewModel) -> Int?) -> ClosedRange<Int> {
            let maxWidth = results.reduce(0) { $1.viewModels.reduce($0) { max($0, measure($1) ?? 0) } }
            return min(maxWidth, bounds.lowerBound)...min(maxWidth, bounds.upperBound)
        }
        func reserveWidth(_ width: Int, if hasValue: (AccountViewModel) -> Bool) -> ClosedRange<Int> {
            results.contains { $0.viewModels.contains(where: hasValue) } ? width...width : 0...0
        }
        func makeTextLine(_ text: String?, _ style: Style = .plain) -> Line? {
            text?.displayText.map { [Span($0, style)] }
        }
        func makeCountLine(_ count: Int?, icon: String) -> Line? {
            count.map { [Span($0.abbreviated + " " + icon, .dim)] }
        }
        let contributionsWidth = fitWidths(9...9) {
            $0.membershipAttributes.contributionCount?.withThousandsSeparators.count
        }.upperBound
        func makeMembershipLine(_ viewModel: AccountViewModel) -> Line? {
            let attributes = viewModel.membershipAttributes
            let paddingWidth =
                attributes.contributionCount.map { max(contributionsWidth - $0.withThousandsSeparators.count, 0) } ?? 0
            let contributionsLine = attributes.contributionsLine.map {
                [Span(String(repeating: " ", count: paddingWidth))] + $0
            }
            return [attributes.roleLine, contributionsLine, attributes.starredAtLine].joined(by: Span("  "))
        }
        let hasMostFollowedSection = results.contains { $0.topic == .mostFollowed }

        columns = [
            Column(priority: 12, widthRange: fitWidths(18...40) { $0.account.loginLine.displayWidth }) { item in
                item.account.loginLine.enumerated().map { index, span in
                    index == 0 && item.isSelected ? Span(span.text, Style.accent.linking(to: span.style.link)) : span
                }
            },
            Column(priority: Self.namePriority, widthRange: fitWidths(16...26) { $0.account.profile.name?.utf8.count })
            {
                $0.account.nameLine
            },
            // The role, commit count and star date share a column, because each kind of section has a different one.
            Column(priority: 10, widthRange: fitWidths(40...40) { makeMembershipLine($0)?.displayWidth }) {
                makeMembershipLine($0.viewModel)
            },
            Column(priority: 7, widthRange: reserveWidth(4) { $0.account.profile.hasLimitedAvailability }) {
                $0.account.makeBusyLine(at: $0.now)
            },
            Column(priority: 5, widthRange: fitWidths(12...22) { $0.account.profile.company?.utf8.count }) {
                makeTextLine($0.account.profile.company)
            },
            Column(priority: 6, widthRange: fitWidths(12...22) { $0.account.profile.location?.utf8.count }) {
                makeTextLine($0.account.profile.location)
            },
            Column(
                priority: 2, widthRange: fitWidths(12...14) { $0.account.profile.language.map { $0.utf8.count + 2 } }
            ) {
                $0.account.languageLine
            },
            Column(
                priority: 3, widthRange: reserveWidth(7) { $0.account.profile.publicRepositoryCount != nil },
                alignment: .right
            ) {
                makeCountLine($0.account.profile.publicRepositoryCount, icon: Account.repositoriesIcon)
            },
            Column(
                priority: hasMostFollowedSection ? 8 : 4,
                widthRange: reserveWidth(7) { $0.account.profile.followerCount != nil },
                alignment: .right
            ) {
                makeCountLine($0.account.profile.followerCount, icon: Account.followersIcon)
            },
            Column(priority: 1, widthRange: 20...200) { item in
                makeTextLine(item.account.profile.activeStatusMessage(at: item.now), Style(attributes: .italic))
                    ?? makeTextLine(item.account.profile.bio, .dim)
            },
        ].filter { $0.widthRange.upperBound > 0 }
    }

    /// Draws one row. `item.latestChangeLine` explains why the account is listed, so it replaces the columns after
    /// the name.
    func draw(_ item: AccountItem, in area: Rect, on canvas: inout Canvas) {
        var remainingArea = area
        for (column, width) in zip(columns, allocateWidths(totalWidth: area.width)) where width > 0 {
            if column.priority < Self.namePriority, let latestChangeLine = item.latestChangeLine {
                return canvas.write(latestChangeLine, in: remainingArea)
            }
            if let line = column.makeLine(item) {
                let columnArea = Rect(x: remainingArea.x, y: remainingArea.y, width: width, height: 1)
                canvas.write(line, in: columnArea, column.alignment)
            }
            remainingArea = remainingArea.inset(left: width + Self.columnGap)
        }
    }

    /// Returns the width of each column, which is 0 for a column that does not fit.
    private func allocateWidths(totalWidth: Int) -> [Int] {
        let indicesByPriority = columns.indices.sorted { columns[$0].priority > columns[$1].priority }
        var widths = columns.map { _ in 0 }
        var remainingWidth = totalWidth + Self.columnGap
        for index in indicesByPriority {
            var minWidth = columns[index].widthRange.lowerBound
            if index == indicesByPriority.first { minWidth = min(minWidth, totalWidth) }
            guard minWidth + Self.columnGap <= remainingWidth else { break }
            widths[index] = minWidth
            remainingWidth -= minWidth + Self.columnGap
        }
        // The remaining width is distributed in several passes, so that one long login cannot consume all of it.
        for maxIncrement in [6, 6, .max] {
            for index in indicesByPriority where widths[index] > 0 {
                let increment = min(columns[index].widthRange.upperBound - widths[index], remainingWidth, maxIncrement)
                widths[index] += increment
                remainingWidth -= increment
            }
        }
        return widths
    }
}
