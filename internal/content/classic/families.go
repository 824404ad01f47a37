package classic

import (
	"regexp"
	"strings"

	"catacomb/internal/content/classic/diku"
	"catacomb/internal/content/worldfile"
)

// otherFamilies recognises formats that share our file names but not their meaning, by how a file starts.
var otherFamilies = []struct {
	kind, name string
	start      *regexp.Regexp
}{
	{mercKind, "the keyed format of SMAUG and SWR (#FUSSAREA)", regexp.MustCompile(`(?i)^#FUSSAREA\b`)},
	{mercKind, "the format of AFKMud", regexp.MustCompile(`(?i)^#AFKAREA\b`)},
	{mercKind, "the format of Dawn of Time", regexp.MustCompile(`(?i)^#DAWNAREADATA\b`)},
	{mercKind, "the format of ACK!MUD", regexp.MustCompile(`^#AREA\s[^~]*~\s*(Q \d+\s*)?K [^~]*~\s*L [^~]*~`)},
	// Some derivatives of ROM have an #AUTHOR too, but theirs follows a longer header than SMAUG's one string.
	{mercKind, "the format of SMAUG and SWR", regexp.MustCompile(
		`(?ims)\A(#AREA\s[^~]*~\s*(#VERSION\s+\d+\s*)?#AUTHOR\b|#(AREA|VERSION)\s.*^\s*#(RANGES|ECONOMY)\s+\d)`)},
	{"wld", "the format of AwakeMUD", regexp.MustCompile(`^#\d+\s*\nName:\t[^~]*\nDesc:\$`)},
}

// otherFamilyOf returns the name of a file's format if it is one that cannot be read, and otherwise "".
func otherFamilyOf(source, kind string) string {
	const headerSize = 2048
	head := strings.TrimSpace(source[:min(len(source), headerSize)])
	for strings.HasPrefix(head, "*") {
		_, rest, _ := strings.Cut(head, "\n")
		head = strings.TrimSpace(rest)
	}
	for _, family := range otherFamilies {
		if family.kind == kind && family.start.MatchString(head) {
			return family.name
		}
	}
	return ""
}

// refuseOtherFamilies returns an error for a world that is mostly in a format that cannot be read, since its remaining
// files probably are too. In any other world, each such file gets a warning.
func refuseOtherFamilies(parts []*diku.Part) error {
	var others []*diku.Part
	withRooms := 0
	for _, part := range parts {
		if part.OtherFamily != "" {
			others = append(others, part)
		} else if len(part.Rooms) > 0 {
			withRooms++
		}
	}
	if len(others) > 0 && len(others) >= withRooms {
		cause := "this is in " + others[0].OtherFamily + ", which Catacomb does not read"
		return worldfile.At(others[0].File, 0, cause, "give a world of DikuMUD, CircleMUD, tbaMUD, Merc, Envy or ROM")
	}
	for _, part := range others {
		part.Warn(0, "the file is left out, since it is in "+part.OtherFamily, "convert it to the format of the other files")
	}
	return nil
}
