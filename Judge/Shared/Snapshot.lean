import Judge.Shared.Mapping
import Lean.Compiler.InitAttr
import Lean.Environment

/-!
# The environment after a list of imports, saved as a memory image

This is what `lean --incr-header-save` keeps, but found by the imports alone, not by the header's
text, and loaded before the file is known. Only trusted code writes a snapshot. It holds closures,
so only the executable that saved it can load it.
-/

open Lean System

namespace Judge

open Mapping (Part)

structure Snapshot where
  env : Environment
  modulesWithInitializers : Array Nat

/-- Groups the files of one module: `.olean.private` points into `.olean`, `.ir` into `.ir.sig`. -/
private def chains (regions : Array CompactedRegion) : Array (List CompactedRegion) :=
  let stem (region : CompactedRegion) := (region.filePath.withExtension "").withExtension ""
  (regions.toList.splitBy (stem · == stem ·)).toArray

/-- Loading time goes by the number of files, so a smaller chain is copied into the snapshot. -/
private def smallestMapped := 96 * 1024

private def readChain (chain : List Part) : IO (Array CompactedRegion) :=
  chain.foldlM (init := #[]) fun regions (part : Part) =>
    return regions.push (← unsafe CompactedRegion.read (α := ModuleData) part.path regions).2

def saveImage {α : Type} (path : FilePath) (data : α)
    (regions : Array CompactedRegion := #[]) : IO Unit :=
  -- The key decides the address that the image is mapped at, so each kind needs its own.
  let key := Name.mkStr `proofcheck (path.fileName.getD "")
  discard <| unsafe CompactedRegion.save path key data regions none (allowClosures := true)

def loadImage {α : Type} (path : FilePath) (regions : Array CompactedRegion := #[]) : IO α :=
  return (← unsafe CompactedRegion.read (α := α) path regions).1

/-- The options that `lean` runs with. -/
def commandLineOptions : Options :=
  Options.empty |>.setBool `internal.cmdlineSnapshots true |>.setBool `Elab.async true

/-- As `lean` does it, which runs the initializers too. -/
def Snapshot.import (modules : List Name) : IO Snapshot := do
  let imports : List Import :=
    { module := `Init } :: { module := `Init, isMeta := true } :: modules.map ({ module := · })
  unsafe enableInitializersExecution
  let env ← importModules imports.toArray commandLineOptions (trustLevel := 1024)
    (leakEnv := true) (loadExts := true)
  return { env, modulesWithInitializers := #[] }

def Snapshot.save (folder : FilePath) (modules : List Name) : IO Unit := do
  let { env, .. } ← Snapshot.import modules
  let mapped := (chains env.header.regions).filter fun chain =>
    chain.all (·.isMemoryMapped) && (chain.map (·.size.toNat)).sum ≥ smallestMapped
  let parts ← mapped.mapM <| List.mapM (Part.of ·.filePath)
  saveImage (folder / "parts") parts
  IO.FS.writeFile (folder / "modules") ("\n".intercalate (env.header.moduleNames.map toString).toList)
  saveImage (folder / "environment") (Snapshot.mk env (getRegularInitAttrModIdxs env))
    (mapped.flatMap (·.toArray))

def Snapshot.load (folder : FilePath) : IO Snapshot := do
  let chains : Array (List Part) ← loadImage (folder / "parts")
  -- A module's files are written together, and `Part.map` holds each to its size.
  chains.forM (·.getLast?.forM Part.requireUnchanged)
  let image ← Part.of (folder / "environment")
  if ← Mapping.mapAll ((chains.flatMap List.toArray).push image) then
    image.unmap
    loadImage image.path
  else
    -- Something else is at one of the addresses, so Lean has to move pointers.
    loadImage image.path (← chains.flatMapM readChain)

/-- Registers the imported tactics and notation. The kernel needs none of that. -/
def Snapshot.runInitializers (snapshot : Snapshot) : IO Unit := do
  unsafe enableInitializersExecution
  withImporting <|
    unsafe runInitAttrsForModules snapshot.env snapshot.modulesWithInitializers commandLineOptions

end Judge
