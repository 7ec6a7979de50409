import Lean.CompactedRegion

/-!
# Mapping the library files that a snapshot points into

With Mathlib there are over ten thousand. `CompactedRegion.read` looks into each, which takes as
long again as mapping it.
-/

open Lean System

namespace Judge.Mapping

@[extern c inline "(size_t)lean_string_cstr(#1)"] opaque addressOf (text : @& String) : USize
@[extern "open"] opaque openFile (path : USize) (flags : Int32) : BaseIO Int32
@[extern "close"] opaque close (file : Int32) : BaseIO Int32
@[extern "lseek"] opaque seek (file : Int32) (offset : USize) (whence : Int32) : BaseIO USize
@[extern "mmap"]
opaque mmap (address size : USize) (protection flags file : Int32) (offset : USize) : BaseIO USize
@[extern "munmap"] opaque munmap (address size : USize) : BaseIO Int32

/-- A compacted file, as it was when the snapshot was saved. -/
structure Part where
  path : FilePath
  /-- Where its own pointers, and the snapshot's, take it to be. -/
  address : USize
  size : USize
  modified : Int

def Part.of (path : FilePath) : IO Part := do
  let metadata ← path.metadata
  -- The address is the last field of the header.
  let header ← IO.FS.withFile path .read (·.read 88)
  let address := (header.extract 80 88).toUInt64LE!.toUSize
  return { path, address, size := metadata.byteSize.toUSize, modified := metadata.modified.sec }

def Part.changed {α : Type} (part : Part) : IO α :=
  throw <| .userError s!"{part.path} has changed since the snapshot was saved"

def Part.requireUnchanged (part : Part) : IO Unit := do
  let metadata ← part.path.metadata
  unless metadata.byteSize.toUSize == part.size && metadata.modified.sec == part.modified do
    part.changed

/-- Whether its address was free. If not, nothing is mapped. -/
def Part.map (part : Part) : IO Bool := do
  let (readOnly, fromEnd, readable, privately) := (0, 2, 1, 2)
  let file ← openFile (addressOf part.path.toString) readOnly
  if file < 0 || (← seek file 0 fromEnd) != part.size then part.changed
  let address ← mmap part.address part.size readable privately file 0
  discard <| close file
  if address != part.address then discard <| munmap address part.size
  return address == part.address

def Part.unmap (part : Part) : BaseIO Unit := discard <| munmap part.address part.size

/-- Maps all, each at its address, or none. -/
def mapAll (parts : Array Part) : IO Bool := do
  for h : index in [0:parts.size] do
    unless ← parts[index].map do
      (parts.take index).forM (·.unmap)
      return false
  return true

end Judge.Mapping
