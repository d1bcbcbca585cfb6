import CLI
import Glibc

exit(runProgram())
