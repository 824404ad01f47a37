// Package rules compiles a realm's rules into a ruleset.Ruleset. It lays them over one of the built-in rulesets, which are
// written in the same format in the folder builtin. Packages link and stock call it.
package rules

import (
	"cmp"
	"embed"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/script"
)

// These are the built-in rulesets that a realm can name.
const (
	Catacomb = "catacomb"
	None     = "none"
	Diku     = "diku"
	Merc     = "merc"
	ROM      = "rom"
)

// Bases lists the built-in rulesets.
var Bases = []string{Catacomb, Diku, Merc, ROM, None}

var dikuLayers = []string{
	"diku-commands", "diku-fights", "diku-heroes", "diku-items", "diku-magic", "diku-monsters", "diku-pets", "diku-spells",
	"diku-triggers",
}

// layersOf lists the files of each built-in ruleset that has several. They are in the order of their names, as a realm's copies will be.
var layersOf = map[string][]string{
	Diku: dikuLayers,
	Merc: slices.Concat(dikuLayers, []string{"merc", "merc-spells"}),
	ROM:  slices.Concat(dikuLayers, []string{"merc", "merc-spells", "rom"}),
}

// Layers returns the names of the files of a built-in ruleset, in the order in which they are laid over one another.
func Layers(base string) []string {
	if layers := layersOf[base]; layers != nil {
		return layers
	}
	return []string{base}
}

//go:embed builtin/*.toml
var builtInFiles embed.FS

// Source returns the text of one of the Layers of a built-in ruleset, or "" if there is none of that name.
func Source(name string) string {
	data, _ := builtInFiles.ReadFile("builtin/" + name + ".toml")
	return string(data)
}

// builtInShift is added to the lines of built-in rules. It makes them negative, so that no problem points into a file that the
// builder does not have.
const builtInShift = -1 << 20

// builtIn has a function for each built-in file, which decodes the file when it is first needed.
var builtIn = func() map[string]func() *format.Rules {
	all := make(map[string]func() *format.Rules)
	for _, name := range slices.Concat([]string{None, "fights", "advancement", "clock", Catacomb}, layersOf[ROM]) {
		all[name] = sync.OnceValue(func() *format.Rules { return MustDecode(name, Source(name), builtInShift) })
	}
	return all
}()

// MustDecode reads rules that are embedded in the program. It panics at a mistake in them, which every test would find.
func MustDecode(name, source string, shift int) *format.Rules {
	file := decode.Position{Report: new(decode.Report), Path: name}
	root, _ := decode.Parse(file, source)
	root.Shift(shift)
	written := new(format.Rules)
	decode.Record(file, root, reflect.ValueOf(written).Elem())
	if problems := slices.Concat(file.Report.Errors.Sorted(), file.Report.Warnings.Sorted()); len(problems) > 0 {
		panic(fmt.Sprint(problems))
	}
	return written
}

// An Input is a realm's rules as they were written, and the means to resolve what they name.
type Input struct {
	// Base and Language are the keys rules and language of realm.toml.
	Base, Language format.Choice
	Rules          *format.Rules
	// LanguageFile is the file for Language in the realm's folder, or nil.
	LanguageFile *format.Language

	// At returns the position of a line of Rules or of LanguageFile, which may have come from several files.
	At func(line int) decode.Position
	// Item and Room each return the full id of a definition, or report that there is none and return "".
	Item, Room func(ref format.Ref) string
	Script     func(source format.Script, place format.ScriptPosition, line int) *script.Program
}

// Default returns the default rules in English.
var Default = sync.OnceValue(func() *ruleset.Ruleset { return MustCompile(new(format.Rules)) })

// classic has a function for each ruleset of the classic worlds, which compiles it when it is first needed.
var classic = func() map[string]func() *ruleset.Ruleset {
	all := make(map[string]func() *ruleset.Ruleset)
	for base := range layersOf {
		all[base] = sync.OnceValue(func() *ruleset.Ruleset { return mustCompile(base, new(format.Rules)) })
	}
	return all
}()

// Classic returns the rules Diku, Merc or ROM in English.
func Classic(base string) *ruleset.Ruleset { return classic[base]() }

// DefaultAsWritten returns a copy of the default rules in the form that files have.
func DefaultAsWritten() *format.Rules {
	all := new(format.Rules)
	for _, layer := range []string{None, "fights", "advancement", Catacomb} {
		Merge(all, builtIn[layer]())
	}
	return all
}

// MustCompile compiles embedded rules that extend the default ones. It panics at a mistake in them.
func MustCompile(written *format.Rules) *ruleset.Ruleset { return mustCompile("", written) }

func mustCompile(base string, written *format.Rules) *ruleset.Ruleset {
	file := decode.Position{Report: new(decode.Report)}
	id := func(ref format.Ref) string { return ref.ID }
	compiled := compile(Input{Base: format.Choice{Word: base}, Rules: written, At: file.OnLine, Item: id, Room: id})
	if problems := slices.Concat(file.Report.Errors.Sorted(), file.Report.Warnings.Sorted()); len(problems) > 0 {
		panic(fmt.Sprint(problems))
	}
	return compiled
}

// Compile compiles a realm's rules, and reports any problems. The result is safe to play whatever was reported.
func Compile(in Input) *ruleset.Ruleset {
	isDefault := cmp.Or(in.Base.Word, Catacomb) == Catacomb && cmp.Or(in.Language.Word, "en") == "en" && in.LanguageFile == nil
	own := *in.Rules
	own.KeyLines = format.KeyLines{}
	if isDefault && reflect.ValueOf(own).IsZero() {
		return Default()
	}
	return compile(in)
}

// inherited returns the built-in rules that a realm starts from, with their texts in its language.
func (c *compiler) inherited() *format.Rules {
	base := cmp.Or(c.Base.Word, Catacomb)
	if !slices.Contains(Bases, base) {
		at := c.At(c.Base.Line)
		at.Fail("there are no rules called "+worldfile.Quote(base), at.Report.SuggestOneOf(base, Bases))
		base = Catacomb
	}
	own := new(format.Rules)
	for _, layer := range Layers(base) {
		Merge(own, builtIn[layer]())
	}
	all := new(format.Rules)
	Merge(all, builtIn[None]())
	if own.Fights != nil || c.Rules.Fights != nil {
		Merge(all, builtIn["fights"]())
	}
	if own.Advancement != nil || c.Rules.Advancement != nil {
		Merge(all, builtIn["advancement"]())
	}
	if own.Clock != nil || c.Rules.Clock != nil {
		Merge(all, builtIn["clock"]())
	}
	Merge(all, own)
	c.translate(all)
	for _, name := range c.Rules.Without {
		c.leaveOut(all, name)
	}
	return all
}
