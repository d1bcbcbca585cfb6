import Testing

/// A test file with every mention syntax of its format, and with similar text that must not parse as a mention.
struct SampleFile: Sendable, CustomTestStringConvertible {
    let path: String
    let text: String
    /// The expected value of `Document.mentionSummary`.
    let expectedSummary: String

    var testDescription: String { path }

    static let allSamples: [SampleFile] = [
        SampleFile(
            path: ".github/CODEOWNERS",
            text: """
                # @commented
                * @Mona @acme/core a@example.org # @later
                @types @b[bot]
                /my\\ dir/@x  7+c@users.noreply.github.com
                [Two words] @d
                /unowned
                """, expectedSummary: "2:Mona 2:acme/core 3:b[bot] 4:c#7 5:d"),
        SampleFile(
            path: "OWNERS",
            text: """
                # Zoë's list
                anchors: &shared [a]
                approvers:
                  - b # 北京
                  - "123"
                  - Leads
                reviewers: *shared
                emeritus_approvers: [c]
                labels:
                  - sig/node
                filters:
                  "\\\\.go$":
                    reviewers:
                      - @d
                    labels: [area]
                """, expectedSummary: "2:a 4:b 5:123 8:c 14:d"),
        SampleFile(path: "docs/OWNERS", text: "set noparent\na@example.org\nAsk @mona\n", expectedSummary: "3:mona"),
        SampleFile(
            path: "OWNERS_ALIASES", text: "aliases:\n  leads:\n  - a\n  none: []\n  null:\n", expectedSummary: "3:a"),
        SampleFile(
            path: "SECURITY_CONTACTS", text: "# Tell @us\n\na\nb # away\nc@example.org\n", expectedSummary: "3:a 4:b"),
        SampleFile(
            path: "org.yaml",
            text: """
                admins: [a]
                billing_email: 5+d@users.noreply.github.com # or 6+no@users.noreply.github.com
                teams:
                  members:
                    previously: [old]
                    repos:
                      members: write
                    teams:
                      child:
                        maintainers:
                        - 'b'
                        members:
                        - &c c
                        - *c
                """, expectedSummary: "1:a 2:d#5 11:b 13:c"),
        SampleFile(
            path: "FUNDING.yml", text: "github: [a, b]\npatreon: c\nko_fi: # none\n", expectedSummary: "1:a 1:b"),
        SampleFile(
            path: ".all-contributorsrc",
            text: """
                {"projectOwner":"acme","contributors":[
                  {"avatar_url":"https:\\/\\/avatars.example\\/u\\/21?v=4","name":"\\ud83d\\ude00 é","login":"a"},
                  {"login":"b","avatar_url":"https://avatars.example/in/9"},
                  {"login":"Not On GitHub"}]}
                """, expectedSummary: "2:a#21 3:b"),
        SampleFile(
            path: "README.md",
            text: """
                # Thanks, _@a_, **@b** and @c/@d
                `@e`, `{@no}`, `@media`, `npm i @no`, a@example.org, @no@example.social, @noé, npm\\@7
                [F](https://github.com/f) <https://www.GitHub.com/g/> github.com/h?tab=stars @i\\_acme
                github.com/acme/widget gist.github.com/no github.com/pricing [@no](https://x.example/no)

                ```java
                @Override
                ```

                    @indented

                * A list

                    @j
                <style>@no {}</style><code>@k</code> <code>a @no</code>

                [l]: https://github.com/l
                """, expectedSummary: "1:a 1:b 1:c 1:d 2:e 3:f 3:g 3:h 3:i_acme 14:j 15:k 17:l"),
        SampleFile(
            path: "AUTHORS.rst",
            text: """
                `@a <https://github.com/a>`_ wrote ``x @no``::

                    @no

                .. code-block:: python

                    @no
                .. note::

                    Ask @b about :func:`@no <x>`.
                """, expectedSummary: "1:a 1:a 10:b"),
        SampleFile(
            path: "team.html",
            text: "<STYLE>\n@no {}\n</STYLE><a href=\"https://github.com/a\">@a</a><pre>@no</pre>",
            expectedSummary: "3:a 3:a"),
        SampleFile(
            path: "MAINTAINERS", text: "# @no\nFix #12 by @a, `x @no` (@acme/core).\n```\n@no\n```\n@b.",
            expectedSummary: "2:a 2:acme/core 6:b"),
        SampleFile(
            path: ".git/COMMIT_EDITMSG",
            text: """
                Fix it # for @a

                Co-authored-by: B <2+b@users.noreply.github.com>
                # On branch @no
                # ------------------------ >8 ------------------------
                +@no
                """, expectedSummary: "1:a 3:b#2"),
    ]
}
