import Judge.Tutor.Counterexample
import Judge.Tutor.Lack
import Judge.Untrusted.Outline

/-!
# What the tutor says of a file

It runs beside the student's code, and never moves a mark. `proofs/tutoring.py` writes the request
and reads the reply.
-/

open Lean Elab Meta
open Language.Lean (CommandParsedSnapshot)

namespace Judge.Tutor

private abbrev Fields := List (String × Json)

private def listIn (json : Json) (field : String) : List Json :=
  ((json.getObjValD field).getArr?.toOption.getD #[]).toList

private def wordsIn (json : Json) (field : String) : List String :=
  (listIn json field).filterMap (·.getStr?.toOption)

/-- Those of the question that a command belongs to. A helper is held to the rules of all. -/
private def rulesOf (request : Json) (names : List String) (deadline : Nat) : Rules :=
  let all := listIn request "exercises"
  let own := all.filter fun exercise => (wordsIn exercise "theorems").any names.contains
  let exercises := if own.isEmpty then all else own
  let axioms := exercises.map (wordsIn · "axioms")
  { deadline
    bans := (exercises.flatMap (wordsIn · "bans")).map String.toName
    axioms := ((axioms.headD []).filter fun name => axioms.all (·.contains name)).map String.toName
    allows := fun script =>
      let words := (script.map fun c => if c.isAlphanum || c == '_' then c else ' ').splitOn
      !(exercises.flatMap (wordsIn · "tactics")).any words.contains }

/-- Something to say at one position. What takes a search is put off until all goals are written. -/
private structure Remark where
  kind : String
  position : Position
  fields : Fields
  /-- Where a search is still worth making. -/
  place : Option Place := none

private structure Command where
  fileMap : FileMap
  tree : InfoTree
  /-- Of all the file, with those of its syntax. -/
  errors : List Message
  /-- Where Lean could not read on, if that is what ended this command. -/
  cut : Option Position
  stop : Position

private def goalsAt (place : Place) : BaseIO (Option (Fields × Bool)) :=
  place.run fun goal others => do
    -- A goal is no search, and is shown however busy the machine is.
    bounded ((← IO.monoMsNow) + 60000) 5000 do
      let texts ← gather (fun one => return [(← ppGoal one).pretty 76]) (goal :: others.take 11)
      let target ← instantiateMVars (← goal.getType)
      let hasRedex := (target.find? (·.isHeadBetaTarget)).isSome
      return some ([("goals", toJson texts), ("hasRedex", hasRedex)], target.hasSyntheticSorry)

private def Command.onError (command : Command) (message : Message) : BaseIO (List Remark) := do
  let (said, printed) := (splitGoals none ⟨.anonymous, []⟩ message.data).run #[]
  let position := command.fileMap.ofPosition message.pos
  let step := tacticAt command.tree position
  let isLeftOver := message.data.hasTag (· == `Tactic.unsolvedGoals)
  let places := if isLeftOver then [Place.ofPrinted command.fileMap printed]
    else [claimAt command.tree position (step.elim .missing (·.2.stx)),
      step.map fun (context, info) => .ofTactic context info]
  let stop := message.endPos.getD message.pos
  let wasInterrupted := isLeftOver && (command.cut.isSome && stop == command.stop
    || command.errors.any fun other => message.pos.lt other.pos && !stop.lt other.pos)
  let found ← (places.filterMap id).filterMapM fun place => return (← goalsAt place).map (place, ·)
  -- A claim that is worked out from a faulty term has a `sorry` in it, and the step's goal has none.
  let some (place, goals, isSpoilt) := found.find? (!·.2.2) <|> found.head? | return []
  let follows := isSpoilt || wasInterrupted
  let fields := [("text", toJson (← said.toString)), ("stop", toJson [stop.line, stop.column]),
    ("follows", toJson follows)]
  let isWorthIt := !follows && !command.cut.any (·.line == message.pos.line)
  return [⟨"error", message.pos, goals ++ fields, if isWorthIt then some place else none⟩]

private def Command.onOutput (command : Command) (message : Message) : BaseIO (List Remark) := do
  let step := tacticAt command.tree (command.fileMap.ofPosition message.pos)
  let place := step.map fun (context, info) => Place.ofTactic context info
  -- `apply?` leaves a `sorry` that is not written.
  let goals ← (place.filter (·.word == "apply?")).elim (pure none) goalsAt
  let text := ((← message.data.toString).take 8000).copy
  return [⟨"output", message.pos, ("text", toJson text) :: goals.elim [] (·.1), place⟩]

private def Command.onSorry (command : Command) (found : Syntax × Place) :
    BaseIO (List Remark) := do
  let some (goals, _) ← goalsAt found.2 | return []
  return [⟨"goal", command.fileMap.toPosition (found.1.getPos?.getD 0), goals, found.2⟩]

/-- The remarks on a command, and where it starts and ends. -/
private def remarksOn (fileMap : FileMap) (starter : String) (messages : List Message)
    (snapshot : CommandParsedSnapshot) : BaseIO (List (Remark × Position × Position)) := do
  let some range := (syntaxOf snapshot).getRange? | return []
  let (start, stop) := (fileMap.toPosition range.start, fileMap.toPosition range.stop)
  let own := messages.filter fun one => !one.pos.lt start && one.pos.lt stop
  let text := textOf fileMap (syntaxOf snapshot)
  -- The goals of a command that is as the starter has it are known already.
  let isOpen := (text.contains "sorry" || text.contains "admit") && !starter.contains s!"\n{text}\n"
  if own.isEmpty && !isOpen then return []
  let some tree := snapshot.elabSnap.infoTreeSnap.get.infoTree? | return []
  let unread (one : CommandParsedSnapshot) := one.diagnostics.msgLog.toList.map (·.pos)
  let junk := snapshot.nextCmdSnap?.elim [] fun next =>
    let resumed := fileMap.toPosition ((syntaxOf next.get).getPos?.getD fileMap.source.rawEndPos)
    (unread next.get).filter (·.lt resumed)
  let cut := ((unread snapshot).filter (!·.lt start) ++ junk).head?
  let isError (one : Message) := one.severity matches .error
  let command : Command := { fileMap, tree, errors := messages.filter isError, cut, stop }
  let errors := (own.filter fun one => isError one && cut != one.pos).eraseDupsBy (·.pos == ·.pos)
  let work := (errors.take 12).map command.onError
    ++ ((own.filter (!isError ·)).take 12).map command.onOutput
    ++ (if isOpen then (sorriesIn tree).toList.take 24 else []).map command.onSorry
  return (← work.flatMapM id).map (·, start, stop)

private def automations : List String :=
  ["grind", "omega", "linarith", "nlinarith", "positivity", "simp_all", "lia"]

private def closers : List String :=
  ["simp", "simpa", "rfl", "decide", "trivial", "assumption", "ring", "ring_nf", "norm_num",
    "field_simp", "gcongr", "exact?", "apply?", "aesop"]

/-- What a suggestion, as of `exact?`, rests on against the rules. -/
private def offenceOf (rules : Rules) (remark : Remark) (goal : MVarId) : MetaM (Option Json) := do
  let hasUsualAxioms := [``propext, ``Classical.choice, ``Quot.sound].all rules.axioms.contains
  if rules.bans.isEmpty && hasUsualAxioms then return none
  let some (.str text) := remark.fields.lookup "text" | return none
  let _ :: suggestion :: _ := text.splitOn "[apply] " | return none
  bounded rules.deadline 2000 do
    discard <| perform goal ((suggestion.splitOn "--").headD "").trimAscii.copy
    let offence ← rules.offence (← instantiateMVars (.mvar goal))
    return (offence.filter (· != ``sorryAx)).map (toJson <| toString ·)

private def lackAt (own : Array ConstantInfo) (rules : Rules) (place : Place) (goal : MVarId) :
    MetaM (Option Json) := do
  let word := place.word
  let target ← tidy (← goal.getType)
  if target.hasSorry || target.hasExprMVar || !(← isProp target) then return none
  let automation := if automations.contains word then some place.tactic else none
  let isThorough := automation.isSome || closers.contains word || place.tactic.isEmpty
  unless isThorough || word == "exact" || word == "apply" do return none
  Stuck.lacks { rules, own, goal, target, automation } isThorough

/-- Adds `field` to each remark of one kind for which it is found, and so ends its search. -/
private def enrich (file : Elaborated) (request : Json) (deadline : Nat)
    (remarks : List (Remark × Position × Position)) (kind field : String) :
    BaseIO (List (Remark × Position × Position)) :=
  remarks.mapM fun (remark, start, stop) => do
    let some place := remark.place.filter fun _ => remark.kind == kind
      | return (remark, start, stop)
    let found ← place.run fun goal _ => bounded deadline 20000 do
      if field == "counterexample" then
        -- Most goals at a `sorry` are true, and a file may have many.
        return ← counterexample deadline (← goal.getType) (if kind == "goal" then 80 else 400)
      let (above, rest) := file.written.partition (·.2.pos.lt start)
      let names := (rest.filter (·.2.pos.lt stop)).toList.map (toString <| privateToUserName ·.1)
      let rules := rulesOf request names deadline
      if field == "offence" then return ← offenceOf rules remark goal
      let own := (above.filterMap (file.env.find? ·.1)).filter (· matches .thmInfo _)
      lackAt own rules place goal
    return (found.elim remark fun value =>
      { remark with fields := (field, value) :: remark.fields, place := none }, start, stop)

def help (file : Elaborated) (messages : Array Message) (request : Json) : IO Json := do
  let starter := (request.getObjValD "starter").getStr?.toOption.getD ""
  let messages := messages.toList.filter fun one => !one.severity matches .warning
  let remarks ← (file.commands.toList.flatMapM (remarksOn file.fileMap starter messages)).toIO
  let milliseconds := (request.getObjValD "milliseconds").getNat?.toOption.getD 0
  let deadline := (← IO.monoMsNow) + milliseconds
  let searches := if milliseconds == 0 then [] else
    [("output", "offence"), ("error", "counterexample"), ("error", "lack"),
      ("goal", "counterexample")]
  let remarks ← searches.foldlM (init := remarks.take 1000) fun remarks (kind, field) =>
    (enrich file request deadline remarks kind field).toIO
  return toJson <| remarks.map fun (remark, _) => Json.mkObj <|
    [("kind", toJson remark.kind), ("line", toJson remark.position.line),
      ("column", toJson remark.position.column)] ++ remark.fields

end Judge.Tutor
