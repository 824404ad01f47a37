package classic

import (
	"cmp"
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"catacomb/internal/content/classic/diku"
	"catacomb/internal/content/worldfile"
)

const (
	settingsName = "realm.toml"
	usualStart   = 3001
)

// settings are what a classic server keeps in its code.
type settings struct {
	path                    string
	start                   int
	hasStart                bool
	title, welcome, credits string
}

// readSettings looks beside the world's lists, and at the top of its tree. Those of one area file have its name.
func (t *tree) readSettings(home *folder, only string) (settings, error) {
	name := cmp.Or(home.find(settingsName), t.list(".").find(settingsName))
	if only != "" {
		name = home.find(stem(only) + ".toml")
	}
	s := settings{path: t.pathOf(name), start: usualStart}
	if name == "" {
		return s, nil
	}
	source, err := worldfile.Read(t.fsys, name, s.path, &t.warnings)
	if err != nil {
		return s, err
	}
	var written struct {
		Start                   any
		Title, Welcome, Credits string
	}
	err = toml.NewDecoder(strings.NewReader(source)).DisallowUnknownFields().Decode(&written)
	if unknown, failed := errors.AsType[*toml.StrictMissingError](err); failed {
		for _, key := range unknown.Errors {
			line, _ := key.Position()
			t.warnings.Add(worldfile.At(s.path, line, "unknown key "+worldfile.Quote(strings.Join(key.Key(), "."))+" is ignored", "use one of start, title, welcome, credits"))
		}
	} else if wrong, failed := errors.AsType[*toml.DecodeError](err); failed {
		line, _ := wrong.Position()
		return s, worldfile.At(s.path, line, strings.TrimPrefix(err.Error(), "toml: "), `write lines like start = 3700 and title = "Our world"`)
	} else if err != nil {
		return s, worldfile.At(s.path, 0, strings.TrimPrefix(err.Error(), "toml: "), "correct it")
	}
	s.title, s.welcome, s.credits = diku.Phrase(written.Title), diku.Prose(written.Welcome), diku.Prose(written.Credits)
	switch start := written.Start.(type) {
	case nil:
		return s, nil
	case int64:
		s.start = int(min(max(start, -1), 1<<30))
		s.hasStart = true
	case string:
		vnum := strings.TrimSpace(start[strings.LastIndexAny(start, "/#")+1:])
		s.start, s.hasStart = diku.Number(vnum), diku.IsNumber(vnum)
	}
	if !s.hasStart {
		return s, worldfile.At(s.path, 0, "start is not a room's number", "write it like start = 3700")
	}
	return s, nil
}
