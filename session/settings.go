package session

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/event"
	"catacomb/internal/store"
	"catacomb/internal/text"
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
		"width", fmt.Sprintf("%d to %d, auto or off", minWidth, maxWidth), "where lines wrap",
		func(s *store.Settings) string {
			switch {
			case s.Width == 0:
				return "auto"
			case s.Width < 0:
				return "off"
			}
			return strconv.Itoa(s.Width)
		},
		func(s *store.Settings, value string) bool {
			if value == "off" {
				s.Width = -1
				return true
			}
			s.Width, _ = strconv.Atoi(value) // auto is 0
			return value == "auto" || s.Width >= minWidth && s.Width <= maxWidth
		},
	},
	{
		"wait", "on, off or auto", "in a realm, a fight alone waits for each order; auto follows reader",
		func(s *store.Settings) string { return cmp.Or(s.Wait, "auto") },
		func(s *store.Settings, value string) bool {
			s.Wait = strings.TrimPrefix(value, "auto")
			return value == "on" || value == "off" || value == "auto"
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

func settingNames() (all []string) {
	for _, setting := range settings {
		all = append(all, setting.name)
	}
	return all
}

func (a account) changeSetting(rest string) error {
	name, value := text.CutWord(strings.Replace(strings.ToLower(rest), "color", "colour", 1))
	if name == "" {
		var rows [][]event.Choice
		for _, setting := range settings {
			rows = append(rows, event.Row(setting.name, setting.get(&a.settings), setting.about))
		}
		a.report(event.Heading("Your settings (settings NAME VALUE changes one):"), event.Table(rows))
		return nil
	}
	i := slices.IndexFunc(settings, func(setting setting) bool { return setting.name == name })
	if i < 0 {
		return a.reject("There is no setting called %s. The settings are %s.", name, text.List(settingNames(), "and"))
	}
	changed := a.settings
	if !settings[i].set(&changed, value) {
		return a.reject("Type settings %s and one of: %s.", name, settings[i].choices)
	}
	a.settings = changed
	a.borrowed = a.borrowed && name != "reader"
	a.applySettings()
	a.notify(fmt.Sprintf("%s is now %s.", text.Capitalize(name), value))
	if a.link == nil {
		return nil
	}
	if err := a.update(); err != nil {
		return err
	}
	return a.saveSettings()
}

// adoptSettings takes up a returning hero's settings, and keeps with them
// whatever was chosen before the login.
func (a account) adoptSettings(stored store.Settings) {
	a.giveBackReader()
	early := a.settings
	changed := false
	for _, setting := range settings {
		if value := setting.get(&early); value != setting.get(new(store.Settings)) && value != setting.get(&stored) {
			changed = setting.set(&stored, value)
		}
	}
	a.settings = stored
	a.applySettings()
	if changed {
		_ = a.saveSettings() // it has told the player of any failure
	}
}

// giveBackReader keeps one hero's setting from becoming the next one's.
func (a account) giveBackReader() {
	if a.borrowed {
		a.settings.Reader = false
		a.borrowed = false
		a.applySettings()
	}
}

func (a account) saveSettings() error {
	if err := a.storeSettings(); err != nil {
		return a.storeFailed("That holds for this visit only", err)
	}
	return nil
}

func (a account) storeSettings() error {
	if a.hero.Lasting {
		return a.host.Store.SetSettings(a.ctx, a.hero.ID, a.settings)
	}
	a.renewTicket()
	return nil
}

// setUpFromName lets a setting be changed at the name question, and reports
// whether the line was one. The word alone lists them, and so is nobody's name.
func (a account) setUpFromName(line string) bool {
	word, rest := text.CutWord(line)
	if !strings.EqualFold(word, "settings") {
		return false
	}
	_ = a.changeSetting(rest) // with no hero yet, it can only be refused, and has said so
	return true
}
