/-!
# Starting Lean once for many files

The process that has loaded the imports reads no file and runs no student's code. It makes a copy of
itself for each file. `sandbox/nursery.py` says why a copy can leave nothing behind for the next.
-/

namespace Judge.Nursery

@[extern "fork"] opaque fork : BaseIO Int32
@[extern "waitpid"] opaque waitpid (pid : Int32) (status : USize) (options : Int32) : BaseIO Int32
@[extern "dup2"] opaque dup2 (source target : Int32) : BaseIO Int32
/-- `prctl` is called through this, as macOS has no such name to link to. -/
@[extern "syscall"] opaque syscall (number a b c d e : USize) : BaseIO USize
@[extern c inline "(size_t)lean_sarray_cptr(#1)"] opaque addressOf (bytes : @& ByteArray) : USize
/-- A copy has none of its parent's threads, so it needs a task manager that counts on none. -/
@[extern c inline "(lean_init_task_manager_using(#1), lean_box(0))"]
opaque restartTasks (threads : UInt32) : BaseIO Unit

def packed (words : List Nat) : ByteArray :=
  (words.flatMap fun word => (List.range 8).map fun i => (word >>> (8 * i)).toUInt8).toByteArray

/-- Puts this thread, and those that it starts, under a seccomp filter. -/
def confine (prctl : Nat) (filter : List Nat) : IO Unit := do
  let steps := packed filter
  let program := packed [filter.length, (addressOf steps).toNat]
  let (setSeccomp, modeFilter) := (22, 2)
  let failed ← syscall prctl.toUSize setSeccomp modeFilter (addressOf program) 0 0
  Runtime.hold (steps, program)
  if failed != 0 then throw <| .userError "the filter was refused"

/-- Runs `child`, which has to `restartTasks`, in one copy after another. A dot on standard error,
which no copy can write to, says that one has ended. -/
def run (prctl : Nat) (filter : List Nat) (child : IO Unit) : IO Unit := do
  repeat
    let pid ← fork
    if pid == 0 then
      try
        if (← dup2 1 2) != 2 then throw <| .userError "standard error was not replaced"
        confine prctl filter
        child
      finally IO.Process.forceExit (α := Unit) 0
    if pid < 0 || (← waitpid pid 0 0) != pid then throw <| .userError "a copy was lost"
    IO.eprint "."

end Judge.Nursery
