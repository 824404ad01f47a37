package classic

import (
	"cmp"
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"catacomb/internal/content/classic/convert"
	"catacomb/internal/content/classic/diku"
	"catacomb/internal/content/worldfile"
)

const (
	settingsName     = "realm.toml"
	settingsKeys     = "start, title, welcome, credits, travel, guilds, banks, boards, post_offices, inns, pet_shops"
	defaultStartRoom = 3001
)

// settings are the facts that a classic server has in its source code instead of its world files. A host gives them in
// realm.toml.
type settings struct {
	path                    string
	start                   int
	hasStart                bool
	forbidsTravel           bool
	title, welcome, credits string
	services                convert.Services
}

// readSettings looks for the settings file beside the world's index, and then at the top of the tree. The settings of a
// single area file are in a TOML file with the same name.
func (t *tree) readSettings(home *folder, areaFile string) (settings, error) {
	name := cmp.Or(home.find(settingsName), t.list(".").find(settingsName))
	if areaFile != "" {
		name = home.find(stem(areaFile) + ".toml")
	}
	s := settings{path: t.pathOf(name), start: defaultStartRoom}
	if name == "" {
		return s, nil
	}
	source, err := worldfile.Read(t.fsys, name, s.path, &t.warnings)
	if err != nil {
		return s, err
	}
	var written struct {
		Start, Travel           any
		Title, Welcome, Credits string
		convert.Services
	}
	err = toml.NewDecoder(strings.NewReader(source)).DisallowUnknownFields().Decode(&written)
	if unknown, failed := errors.AsType[*toml.StrictMissingError](err); failed {
		for _, key := range unknown.Errors {
			line, _ := key.Position()
			cause := "unknown key " + worldfile.Quote(strings.Join(key.Key(), ".")) + " is ignored"
			t.warnings.Add(worldfile.At(s.path, line, cause, "use one of "+settingsKeys))
		}
	} else if wrong, failed := errors.AsType[*toml.DecodeError](err); failed {
		line, _ := wrong.Position()
		cause := strings.TrimPrefix(err.Error(), "toml: ")
		return s, worldfile.At(s.path, line, cause, `write lines like start = 3700, title = "Our world" and banks = [3034]`)
	} else if err != nil {
		return s, worldfile.At(s.path, 0, strings.TrimPrefix(err.Error(), "toml: "), "correct it")
	}
	s.services = written.Services
	s.title = diku.Phrase(written.Title)
	s.welcome = diku.Prose(written.Welcome)
	s.credits = diku.Prose(written.Credits)
	allowsTravel, isBool := written.Travel.(bool)
	if written.Travel != nil && !isBool {
		return s, worldfile.At(s.path, 0, "travel is neither true nor false", "write it like travel = false")
	}
	s.forbidsTravel = isBool && !allowsTravel
	switch start := written.Start.(type) {
	case nil:
		return s, nil
	case int64:
		s.start = int(min(max(start, -1), 1<<30))
		s.hasStart = true
	case string:
		vnum := strings.TrimSpace(start[strings.LastIndexAny(start, "/#")+1:])
		s.start = diku.Number(vnum)
		s.hasStart = diku.IsNumber(vnum)
	}
	if !s.hasStart {
		return s, worldfile.At(s.path, 0, "start is not a room's number", "write it like start = 3700")
	}
	return s, nil
}
