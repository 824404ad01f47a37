package olc

import (
	"slices"
	"strings"
	"testing"
	"time"

	"catacomb/internal/content/native"
	"catacomb/internal/text"
)

// moreSeeds are real commands that the Guide lacks. Any further lines of one are typed into the line editor.
var moreSeeds = []string{
	"create area Town Copy", "create shop The Stall", "create room A Loft", "set it level 3", "link west forge oneway", "unlink north",
	"door north hatch locked with the key", `door north "lock gate" keyless open`,
	"door north none", "place 3 rats", "place key in sack", "unplace rat", "destroy area wood",
	"delete here", "rename rat to a mouse", "unset reeve topics", "add rat loot key chance 50", "set exits.north.door gate",
	`set items [{ item = "sack", count = 2, inside = "key" }]`, "set quest stage 1 task Go.", "set rat damage [2, 9]", "set realm kit key",
	"show rat", "show keys item", "show rooms all", "rooms green", "changes 1", "changes before 3", "undo", "redo", "restore 1", "test 5",
	"reset", "errors", "builders add Bob", "builders give Bob here", "publish here", "goto area wood", "describe\nTwo\nlines.",
	"edit rat all\n.1 name = 'a mouse' # was a rat\nlevel = 2",
	"edit here script\ndef on_say(hero, words):\n\thero.give('key')", "edit vermin stage\n.clear\nslay rat count 2",
	"edit north\n.insert 1 green",
}

// The situations of a builder, as bits of the fuzzer's input.
const (
	hasNoSubject = 1 << iota
	roomIsGone
)

// FuzzCommands fails on a panic, on a command that does not end, and on a draft that has come to differ from its files.
// The inputs share one draft, which is made anew now and then so that each stays cheap.
func FuzzCommands(f *testing.F) {
	for _, line := range slices.Concat(strings.Split(Guide, "\n"), moreSeeds) {
		line, _, _ = strings.Cut(strings.TrimSpace(line), "  ")
		name, rest := line, ""
		if end := strings.IndexAny(line, " \n"); end >= 0 {
			name = line[:end]
			rest = line[end:]
		}
		if i := slices.IndexFunc(Commands, func(c Command) bool { return c.Name == name }); i >= 0 {
			for _, situation := range []uint8{0, hasNoSubject, roomIsGone} {
				f.Add(uint8(i), situation, rest)
			}
		}
	}
	const inputsPerDraft = 500
	b := newFixture(f, hollow(f))
	inputs := 0
	f.Fuzz(func(t *testing.T, command, situation uint8, typed string) {
		b.TB = t
		defer func() { b.TB = f }()
		name := Commands[int(command)%len(Commands)].Name
		defer time.AfterFunc(time.Minute, func() { panic("this command does not end: " + name + " " + typed) }).Stop()

		lines := append(strings.Split(typed, "\n"), ".", "cancel")
		b.Prompt = func(string) (string, error) {
			lines = lines[1:]
			return text.Clean(lines[0]), nil
		}
		if situation&hasNoSubject != 0 {
			*b.Subject = native.Key{}
		}
		line := name + " " + text.Clean(lines[0])
		if situation == roomIsGone {
			b.Room.Name = "destroyed-just-now"
			b.doInPlace(line)
		} else {
			b.do(line)
		}

		inputs++
		if inputs%inputsPerDraft == 0 {
			b.checkAgainstFiles()
			b.must(b.Service.Delete(b.Env.Context, b.Who, b.Realm))
			b.start("hollow")
		}
	})
}
