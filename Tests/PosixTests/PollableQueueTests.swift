import Dispatch
import Posix
import Testing

@Test func queueExceedsPipeCapacityAndPreservesEachProducersOrder() throws {
    let queue = try PollableQueue<(producer: Int, value: Int)>()
    let producerCount = 4
    let values = Array(0..<20_000)
    DispatchQueue.concurrentPerform(iterations: producerCount) { producer in
        for value in values { queue.enqueue((producer, value)) }
    }
    #expect(queue.file.waitUntilReadable(timeout: .zero))
    let elements = queue.dequeueAll()
    for producer in 0..<producerCount {
        #expect(elements.filter { $0.producer == producer }.map(\.value) == values)
    }
    #expect(!queue.file.waitUntilReadable(timeout: .zero))
    #expect(queue.dequeueAll().isEmpty)
}
