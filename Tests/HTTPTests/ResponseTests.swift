import HTTP
import Testing

@Test func weakETagIsReturnedUnchanged() {
    #expect(Response(headers: ["etag": #"W/"abc""#]).etag == #"W/"abc""#)
}

@Test func etagWithALineBreakIsIgnored() {
    #expect(Response(headers: ["etag": "a\r\nb"]).etag == nil)
}
