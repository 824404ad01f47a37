package session

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/client/display"
	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// A setting is one thing that a player can choose.
type setting struct {
	name, choices, about string
	get                  func(*store.Settings) string
	set                  func(s *store.Settings, value string) (ok bool)
}

const minWidth, maxWidth = 20, 500

var settings = []setting{
	toggle("reader", "linear text for a screen reader", "on", func(s *store.Settings) *bool { return &s.Reader }),
	{
		"colour", "on, off or auto", "auto follows your client",
		func(s *store.Settings) string { return cmp.Or(s.Colour, "auto") },
		func(s *store.Settings, value string) bool {
			s.Colour = strings.TrimPrefix(value, "auto")
			return value == "on" || value == "off" || value == "auto"
		},
	},
	{
		"width", fmt.Sprintf("%d to %d, or auto", minWidth, maxWidth), "where lines wrap",
		func(s *store.Settings) string {
			if s.Width == 0 {
				return "auto"
			}
			return strconv.Itoa(s.Width)
		},
		func(s *store.Settings, value string) bool {
			s.Width, _ = strconv.Atoi(value) // auto is 0
			return value == "auto" || s.Width >= minWidth && s.Width <= maxWidth
		},
	},
	toggle("panel", "health and map above the input line", "off", func(s *store.Settings) *bool { return &s.NoPanel }),
	toggle("ascii", "draw with plain characters only", "on", func(s *store.Settings) *bool { return &s.ASCII }),
	toggle("watch", "let others watch your runs", "off", func(s *store.Settings) *bool { return &s.NoWatchers }),
}

// toggle makes a setting of a flag, which is true when the player says whenSet.
func toggle(name, about, whenSet string, flag func(*store.Settings) *bool) setting {
	return setting{
		name, "on or off", about,
		func(s *store.Settings) string {
			if *flag(s) == (whenSet == "on") {
				return "on"
			}
			return "off"
		},
		func(s *store.Settings, value string) bool {
			*flag(s) = value == whenSet
			return value == "on" || value == "off"
		},
	}
}

func settingNames(*session) (all []string) {
	for _, setting := range settings {
		all = append(all, setting.name)
	}
	return all
}

func (s *session) changeSetting(rest string) error {
	name, value := cutWord(strings.Replace(strings.ToLower(rest), "color", "colour", 1))
	if name == "" {
		var table [][]string
		for _, setting := range settings {
			table = append(table, []string{"", setting.name, setting.get(&s.settings), setting.about})
		}
		s.notify("Your settings (settings NAME VALUE changes one):\n" + text.Table(table))
		return nil
	}
	i := slices.IndexFunc(settings, func(setting setting) bool { return setting.name == name })
	if i < 0 {
		return s.reject("There is no setting called %s. The settings are %s.", name, game.List(settingNames(s), "and"))
	}
	changed := s.settings
	if !settings[i].set(&changed, value) {
		return s.reject("Type settings %s and one of: %s.", name, settings[i].choices)
	}
	s.settings = changed
	s.applySettings()
	s.notify(fmt.Sprintf("%s is now %s.", capitalize(name), value))
	if s.link == nil {
		return nil
	}
	if err := s.update(); err != nil {
		return err
	}
	return s.saveSettings()
}

// adoptSettings takes up a returning hero's settings, and keeps with them
// whatever was chosen before the login.
func (s *session) adoptSettings(stored store.Settings) {
	early, changed := s.settings, false
	for _, setting := range settings {
		if value := setting.get(&early); value != setting.get(new(store.Settings)) && value != setting.get(&stored) {
			changed = setting.set(&stored, value)
		}
	}
	s.settings = stored
	s.applySettings()
	if changed {
		_ = s.saveSettings() // it has told the player of any failure
	}
}

func (s *session) saveSettings() error {
	if !s.hero.Lasting {
		return nil
	}
	if err := s.Store.SetSettings(s.ctx, s.hero.ID, s.settings); err != nil {
		return s.storeFailed("That holds for this visit only", err)
	}
	return nil
}

func (s *session) applySettings() {
	s.Display.Prefer(display.Preferences{
		Reader: s.settings.Reader, Colour: s.settings.Colour, Width: s.settings.Width,
		ASCII: s.settings.ASCII, NoPanel: s.settings.NoPanel,
	})
	s.needs = s.Display.Needs()
}

// noteNeeds follows what a client says of itself as it negotiates.
func (s *session) noteNeeds() {
	before := s.needs
	if s.needs = s.Display.Needs(); s.needs.Reader && !before.Reader {
		s.settings.Reader = true
		s.applySettings()
	}
}

// greet starts the first screen. A pipe gets the question alone.
func (s *session) greet() {
	if _, isPlain := s.Display.(*display.Plain); !isPlain && !s.settings.Reader {
		s.Display.Show(wire.Say(wire.Greeting{}))
	}
}

// setUpFromName lets a setting be changed at the name question, and reports
// whether the line was one. The word alone lists them, and so is nobody's name.
func (s *session) setUpFromName(line string) bool {
	word, rest := cutWord(line)
	if !strings.EqualFold(word, "settings") {
		return false
	}
	_ = s.changeSetting(rest) // with no hero yet, it can only be refused, and has said so
	return true
}
