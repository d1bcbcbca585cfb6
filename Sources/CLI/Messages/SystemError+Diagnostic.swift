import Glibc
import Posix

extension SystemError: Diagnosable {
    var diagnostic: Diagnostic {
        let nextStep =
            switch code {
            case ENOSPC, EDQUOT: "Free some disk space, and try again."
            case EFBIG: "Use a smaller file."
            case EACCES, EPERM, EROFS: "Check the permissions, or choose another path."
            default: "Check the path."
            }
        return Diagnostic("\(resourceName): \(reason).", nextStep)
    }
}
