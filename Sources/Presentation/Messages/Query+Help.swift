import Query

extension Query {
    /// A table of the query syntax, indented by two spaces and at most 76 columns wide.
    package static let syntaxHelp: String = """
          jose gar           prefixes of words in the login, name, bio, company
                             or location, ignoring case and accents
          "a phrase"         whole words, in order
          -TERM              exclude accounts that match TERM
          in:SOURCE          members of a tracked source, or of team:ORG/*
          org:ORG  team:ORG/SLUG
                             the same; only followers: and following: need in:
          user:LOGIN         exactly that account
          role:owner         that role in the named sources, or else in any source
          role:>=write       a range of repository permissions
          is:former is:busy  has left every source; has limited availability
          language:go,rust  type:user|org|bot
                             a comma means OR, also in role:
          location:  company:  login:  name:  bio:
                             words in that field
          followers:  following:  repos:  created:
                             with a range: >100  <=5  10..50  >2020-01-01
          joined:  starred:  contributions:
                             with a range, in the named sources
          A OR B             either of two qualifiers
        """
}
