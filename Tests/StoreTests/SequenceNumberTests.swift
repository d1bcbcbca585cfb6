import Model
import Store
import TestSupport
import Testing

private func recordChanges(at timestamps: [Timestamp]) throws -> [Int] {
    let fixture = try CacheFixture([.mona])
    return try timestamps.map { timestamp in
        try fixture.cache.write { try $0.recordChange(.changed, of: 1, field: .bio, at: timestamp) }
        return try fixture.reader.fetchLastSequenceNumber()
    }
}

@Test func sequenceNumberIncreasesWhenTheClockGoesBack() throws {
    let sequenceNumbers = try recordChanges(at: [.sample, .sample - .hours(1)])
    #expect(sequenceNumbers[0] < sequenceNumbers[1])
}

@Test func sequenceNumberIsExactInJSONUnderAnyClock() throws {
    #expect(try recordChanges(at: [Timestamp(milliseconds: .max)])[0] < 1 << 53)
}
