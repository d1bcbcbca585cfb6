import Messages
import Model
import Testing

private let renamedWithoutAccess = HandleProblem.renamedWithProblem(
    .noAccess([Source(kind: .collaborators, target: "acme/widget")]), newName: "lisa")

@Test func renameWithProblemHasTheCodeOfTheProblem() {
    #expect(renamedWithoutAccess.code == "no-access")
}

@Test func renameWithProblemHasNoNewLogin() {
    #expect(renamedWithoutAccess.newLogin == nil)
}

@Test func renameWithProblemMessageIncludesNewLoginAndProblem() {
    let message = renamedWithoutAccess.makeMessage(for: Handle("mona"))
    #expect(message == "@mona was renamed to @lisa, and has no write access to acme/widget")
}
