package edit

import (
	"slices"
	"strings"
	"testing"

	"catacomb/internal/content/native/format"
)

// FuzzComments checks that a file keeps every comment when it is split into parts and joined again.
func FuzzComments(f *testing.F) {
	f.Add("# a\n\n# b\ntitle = 'T' # c\n# d\n[room.x] # e\nname = 'X' # f\nitems = [ # g\n'i', # h\n]\n# i\n\n[shop.s]\n# j")
	f.Add("[quest.q]\n# a\n[[quest.q.stage]] # b\nvisit = 'x'\n[quest.q.reward] # c\ncoins = 1 # d\n[room]\nx = { name = 'X' } # e")
	f.Add("[room.x]\nname = 'X'\nscript = '''\n# a\n''' # b\ndetails.'old well' = 'Deep.' # c\ndark = false # d\n")
	commentsOf := func(file string) (lines []string) {
		for _, c := range readComments(file) {
			lines = append(lines, c.text)
		}
		slices.Sort(lines)
		return lines
	}
	f.Fuzz(func(t *testing.T, file string) {
		file = strings.ToValidUTF8(strings.NewReplacer("\r", "", "\ufeff", "").Replace(file), "")
		parts, err := ParseFile("a", file)
		if err != nil {
			return
		}
		joined := JoinFile("a", parts)
		for _, part := range parts[1:] {
			if _, err := ParseDefinition(part.Key, part.Body); err != nil || !format.IsFoldedID(part.Name) {
				// A draft would refuse this part.
				return
			}
		}
		if got, want := commentsOf(joined), commentsOf(file); !slices.Equal(got, want) {
			t.Errorf("the comments %q have become %q, in:\n%s", want, got, joined)
		}
	})
}
