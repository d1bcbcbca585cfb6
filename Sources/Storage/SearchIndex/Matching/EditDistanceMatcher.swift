/// Matches a pattern against terms in sorted order, and reuses the automaton's states for shared prefixes.
struct EditDistanceMatcher {
    struct FuzzyMatch: Equatable {
        /// The edit distance between the pattern and the whole term, or nil if it exceeds the limit.
        var editDistance: Int?
        /// The smallest edit distance between the pattern and a prefix of the term, or nil if it exceeds the limit.
        var prefixEditDistance: Int?
        /// Whether the term contains the pattern as a substring.
        var containsPattern: Bool
    }

    /// A state of the Wu-Manber automaton, extended with transpositions. Bit n of `matchBits[k]` is set if the first n
    /// scalars of the pattern match with at most k edits.
    private struct State {
        var matchBits: SIMD4<UInt64> = [0b1, 0b11, 0b111, 0]
        var transpositionBits = SIMD4<UInt64>.zero
        var prefixEditDistance = Int.max
        var scalarCount = 0
        /// The bytes read so far of an incomplete UTF-8 sequence.
        var partialScalar: UInt32 = 0
        /// The number of UTF-8 continuation bytes that are still needed to complete `partialScalar`.
        var remainingContinuationByteCount = 0
        /// Whether no further input can produce a match within the maximum edit distance.
        var isDeadState = false
    }

    /// Each byte of the pattern needs one bit of a 64-bit mask, so a longer pattern is not matched fuzzily.
    private static let maxPatternByteCount = 60
    private static let minPatternLength = 3

    /// The pattern's Unicode scalars, each with its UTF-8 bytes packed into one integer.
    private let patternScalars: [UInt32]
    private let maxEditDistance: Int
    /// For each byte value, a mask of the offsets at which it occurs in the pattern.
    private var byteMasks = [UInt64](repeating: 0, count: 256)
    private let lastByteMask: UInt64
    /// The automaton's state after each byte of the previous term.
    private var states = [State](repeating: State(), count: TermBlock.maxTermByteCount + 1)
    /// The state of the shift-and substring search after each byte of the previous term.
    private var substringStates = [UInt64](repeating: 0, count: TermBlock.maxTermByteCount + 1)
    /// The number of leading bytes of the previous term for which `states` is up to date.
    private var computedDepth = 0
    /// A term that shares at least this many bytes with the previous term cannot be within the edit distance.
    private var deadStateDepth = Int.max

    /// Returns nil if `pattern` is too short or too long for fuzzy matching.
    init?(pattern: String) {
        patternScalars = pattern.unicodeScalars.map { $0.utf8.reduce(0) { $0 << 8 | UInt32($1) } }
        guard patternScalars.count >= Self.minPatternLength, pattern.utf8.count <= Self.maxPatternByteCount else {
            return nil
        }
        // The limit is that of a term one scalar longer than the pattern, because the typo may be an omitted character.
        maxEditDistance = Self.maxEditDistance(forLength: patternScalars.count + 1)
        for (offset, byte) in pattern.utf8.enumerated() { byteMasks[Int(byte)] |= 1 << offset }
        lastByteMask = 1 << (pattern.utf8.count - 1)
    }

    private static func maxEditDistance(forLength length: Int) -> Int {
        if length >= 8 { return 2 }
        return length >= 4 ? 1 : 0
    }

    /// Returns the match, or nil if `term` does not match. `term` must share its first `sharedPrefixLength` bytes with
    /// the term of the previous call.
    @inline(always)
    mutating func matchTerm(_ term: UnsafeBufferPointer<UInt8>, sharedPrefixLength: Int) -> FuzzyMatch? {
        var substringState = substringStates[sharedPrefixLength]
        for depth in sharedPrefixLength..<term.count {
            substringState = (substringState << 1 | 1) & byteMasks[Int(term[depth])] | substringState & lastByteMask
            // The state rarely changes, and a read is cheaper than a write.
            if substringStates[depth + 1] != substringState { substringStates[depth + 1] = substringState }
        }
        let containsPattern = substringState & lastByteMask != 0
        return sharedPrefixLength < deadStateDepth || containsPattern
            ? runAutomaton(term, sharedPrefixLength: sharedPrefixLength, containsPattern: containsPattern) : nil
    }

    @inline(never)
    private mutating func runAutomaton(
        _ term: UnsafeBufferPointer<UInt8>, sharedPrefixLength: Int, containsPattern: Bool
    ) -> FuzzyMatch? {
        computedDepth = min(computedDepth, sharedPrefixLength)
        while computedDepth < term.count, !states[computedDepth].isDeadState {
            states[computedDepth + 1] = advanceState(states[computedDepth], by: term[computedDepth])
            computedDepth += 1
        }
        deadStateDepth =
            states[computedDepth].isDeadState && states[computedDepth].prefixEditDistance > maxEditDistance
            ? computedDepth : .max
        return makeMatch(at: states[computedDepth], containsPattern: containsPattern)
    }

    private func makeMatch(at state: State, containsPattern: Bool) -> FuzzyMatch? {
        let distance = editDistance(at: state)
        let match = FuzzyMatch(
            editDistance: distance <= Self.maxEditDistance(forLength: max(patternScalars.count, state.scalarCount))
                ? distance : nil,
            prefixEditDistance: state.prefixEditDistance <= Self.maxEditDistance(forLength: patternScalars.count)
                ? state.prefixEditDistance : nil,
            containsPattern: containsPattern)
        return match.editDistance != nil || match.prefixEditDistance != nil || containsPattern ? match : nil
    }

    private func editDistance(at state: State) -> Int {
        (0...maxEditDistance).first { state.matchBits[$0] >> patternScalars.count & 1 != 0 } ?? .max
    }

    private func advanceState(_ state: State, by byte: UInt8) -> State {
        var nextState = state
        let isContinuationByte = state.remainingContinuationByteCount > 0
        nextState.partialScalar = isContinuationByte ? state.partialScalar << 8 | UInt32(byte) : UInt32(byte)
        nextState.remainingContinuationByteCount =
            isContinuationByte ? state.remainingContinuationByteCount - 1 : max((~byte).leadingZeroBitCount - 1, 0)
        guard nextState.remainingContinuationByteCount == 0 else { return nextState }

        var scalarMask: UInt64 = 0
        for (offset, scalar) in patternScalars.enumerated() where scalar == nextState.partialScalar {
            scalarMask |= 2 << offset
        }
        let patternMask = UInt64(2) << patternScalars.count - 1
        nextState.matchBits[0] = state.matchBits[0] << 1 & scalarMask
        for distance in 1...maxEditDistance {
            let previousBits = state.matchBits[distance - 1]
            let transposedBits = state.transpositionBits[distance] & scalarMask << 1
            let editedBits = previousBits | previousBits << 1 | nextState.matchBits[distance - 1] << 1 | transposedBits
            nextState.matchBits[distance] = (state.matchBits[distance] << 1 & scalarMask | editedBits) & patternMask
            nextState.transpositionBits[distance] = previousBits << 2 & scalarMask
        }
        nextState.scalarCount += 1
        nextState.prefixEditDistance = min(state.prefixEditDistance, editDistance(at: nextState))
        nextState.isDeadState = nextState.matchBits[maxEditDistance] == 0
        return nextState
    }
}
