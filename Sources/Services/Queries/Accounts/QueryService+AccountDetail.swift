import Model
import Query
import Store

extension QueryService {
    package func loadAccountDetail(of id: Int) throws -> AccountDetail? {
        try reader.findAccount(id: id).map(loadAccountDetail)
    }

    package func loadAccountDetail(of account: Account) throws -> AccountDetail {
        let id = account.id
        return AccountDetail(
            viewModel: AccountViewModel(account: account, avatarBytes: try reader.fetchAvatar(of: id)),
            memberships: try reader.fetchMemberships(of: id),
            formerLogins: try reader.fetchFormerLogins(of: id).filter { $0 != account.login },
            recentChangeGroups: try reader.fetchChangeGroups(HistoryFilter(accountID: id), limit: 8))
    }
}
