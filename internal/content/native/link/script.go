package link

import (
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/script"
)

// scriptEffects records what a realm's scripts and outcomes do, as far as that can be told without running them.
type scriptEffects struct {
	scripts    []string
	scriptSize int
	// openedExits has the word of each exit that some script opens.
	openedExits map[string]bool
	flagsSet    []string
	// broughtIn has the numbers of the rooms that scripts move heroes to, the monsters that they spawn, and the items that
	// they give or place.
	broughtIn [kindCount][]int
	// ruleMentions wait until the rules are compiled, since a skill's script is compiled before them.
	ruleMentions []ruleMention
}

// A ruleMention is a script's call that names a value, an effect or a skill.
type ruleMention struct {
	decode.Position
	kind, id string
	// cause is the warning for an id that the rules lack.
	cause string
}

// ruleKindsByCallee says which kind of the rules' definitions each function of a script takes as its first argument.
var ruleKindsByCallee = map[string]string{
	"value": "value", "max_value": "value", "change": "value", "set_value": "value",
	"effect": "effect", "add_effect": "effect", "end_effect": "effect",
	"knows": "skill", "teach": "skill", "use": "skill",
}

// checkRuleMentions warns of each value, effect and skill that a script names and the rules lack.
func (r *Realm) checkRuleMentions() {
	if r.ruleMentions == nil {
		return
	}
	known := map[string][]string{"value": r.Rules.Values.IDs(), "effect": r.Rules.Effects.IDs(), "skill": r.Rules.Skills.IDs()}
	for _, m := range r.ruleMentions {
		if slices.Contains(known[m.kind], m.id) {
			continue
		}
		fix := "add it to the realm's rules"
		if meant := r.report.Nearest(m.id, slices.Values(known[m.kind])); meant != "" {
			fix = decode.DidYouMean(meant)
		}
		m.Warn(m.cause, fix)
	}
}

// kindsByCallee says which kind of id each function of a script takes as its first argument.
var kindsByCallee = map[string]kind{
	"move": roomKind, "find_room": roomKind, "spawn": monsterKind, "overcome": monsterKind,
	"quest": questKind, "stage": questKind,
	"give": itemKind, "take": itemKind, "has": itemKind, "place": itemKind,
}

// KindNamedBy returns the kind of id, such as "room", that a script's call takes as its first argument, if it takes an id.
func KindNamedBy(callee string) (kind string, takesID bool) {
	k, takesID := kindsByCallee[callee]
	return k.String(), takesID
}

// script compiles the script of the definition at a position. It returns nil if there is no script, or if the script has errors.
func (l linker) script(s format.Script, place format.ScriptPosition, of content.ScriptOwner, at decode.Position) *script.Program {
	if s == "" || l.scriptSize > content.MaxScriptsSize {
		return nil
	}
	l.scripts = append(l.scripts, string(s))
	last := strings.Count(strings.TrimRight(string(s), " \t\n"), "\n") + 1
	locate := func(line int, cause string) (decode.Position, string) {
		line = min(line, last)
		cause = fmt.Sprintf("line %d of the script: %s", line, cause)
		return at.OnLine(place.LineInFile(line, at.Line)), cause
	}
	const fix = "see help scripts"
	p, errs, warnings := content.CompileScript(string(s), of)
	for _, e := range errs {
		where, cause := locate(e.Line, e.Cause)
		where.Fail(cause, fix)
	}
	for _, e := range warnings {
		where, cause := locate(e.Line, e.Cause)
		where.Warn(cause, fix)
	}
	if p == nil {
		return nil
	}
	for _, m := range p.Mentions {
		if kind := ruleKindsByCallee[m.Callee]; kind != "" {
			where, cause := locate(m.Line, "there is no "+kind+" "+worldfile.Quote(m.Argument))
			l.ruleMentions = append(l.ruleMentions, ruleMention{where, kind, m.Argument, cause})
		}
		if k, missing := l.noteMention(m); missing {
			problem := fmt.Sprintf("there is no %s %s%s", k, worldfile.Quote(m.Argument), otherKind(l.area, m.Argument))
			where, cause := locate(m.Line, problem)
			fix := "add it, or name one in another area as area/id"
			if number := l.guess(k, l.area, m.Argument); number >= 0 {
				fix = decode.DidYouMean(strings.TrimPrefix(l.defined[k][number].id, l.area.ID+"/"))
			}
			where.Warn(cause, fix)
		}
	}
	for _, callee := range bringingCallees {
		if slices.Contains(p.Computed, callee) {
			l.noteQuotedIDs(callee, string(s))
		}
	}
	l.scriptSize += p.Size
	if l.scriptSize > content.MaxScriptsSize {
		cause := fmt.Sprintf("with this one, the realm's scripts take over %d MiB once compiled", content.MaxScriptsSize>>20)
		at.Fail(cause, "have fewer or shorter scripts")
	}
	return p
}

// bringingCallees are the functions that bring a room, a monster or an item into play.
var bringingCallees = []string{"move", "spawn", "give", "place"}

// noteQuotedIDs assumes that a call whose argument is computed can be given any id that its script has in quotes.
func (l linker) noteQuotedIDs(callee, source string) {
	for _, found := range quotedID.FindAllStringSubmatch(source, -1) {
		l.noteMention(script.Mention{Callee: callee, Argument: found[1]})
	}
}

// noteMention records what a call does, and reports whether the call names an id that the realm lacks. A missing id is
// only a warning, so that a builder can write the script first.
func (l linker) noteMention(m script.Mention) (k kind, missing bool) {
	if m.Callee == "open" {
		if l.openedExits == nil {
			l.openedExits = make(map[string]bool)
		}
		l.openedExits[content.ExpandDirection(strings.ToLower(m.Argument))] = true
	}
	if m.Callee == "set_flag" {
		l.flagsSet = append(l.flagsSet, m.Argument)
	}
	k, takesID := kindsByCallee[m.Callee]
	if !takesID {
		return k, false
	}
	in := l.area
	key := m.Argument
	if areaID, id, qualified := strings.Cut(key, "/"); qualified {
		in = l.areasByID[areaID]
		key = id
	}
	if in == nil {
		return k, true
	}
	number, found := in.ids[k][key]
	if found && slices.Contains(bringingCallees, m.Callee) {
		l.broughtIn[k] = append(l.broughtIn[k], number)
	}
	return k, !found && in.IsComplete
}

// isOpenedByScript reports whether any script opens an exit with the same word as this exit, or as the exit on the
// door's other side.
func (r *Realm) isOpenedByScript(room, exit int) bool {
	beyond := r.exits[room][exit].to
	back := r.otherSide(room, beyond, r.Rooms[room].Exits[exit].Door)
	return r.openedExits[r.Rooms[room].Exits[exit].Verb] || back >= 0 && r.openedExits[r.Rooms[beyond].Exits[back].Verb]
}

// movesHeroes reports whether a room's script moves heroes, and so may be a way out of the room.
func (r *Realm) movesHeroes(room int) bool {
	p := r.Rooms[room].Program
	teleports := func(id string) bool {
		return r.Triggers[id] != nil && strings.Contains(r.Triggers[id].Program.Source, "teleport")
	}
	return slices.ContainsFunc(r.Rooms[room].Triggers, teleports) ||
		p != nil && slices.ContainsFunc(p.Mentions, func(m script.Mention) bool { return m.Callee == "move" })
}

// applyScripts gives the hero everything that any script could give.
func (play *playthrough) applyScripts() {
	for _, name := range play.flagsSet {
		play.achieve(milestone{earnFlag, name})
	}
	for _, room := range play.broughtIn[roomKind] {
		play.enter(room)
	}
	for _, item := range play.broughtIn[itemKind] {
		id := play.defined[itemKind][item].id
		play.receive(id)
		if to, isPortal := play.portals[id]; isPortal {
			play.enter(to)
		}
	}
	for _, monster := range play.broughtIn[monsterKind] {
		def := play.defined[monsterKind][monster]
		play.meet(content.Spawn{Kind: def.id}, false, def.Position)
	}
}
