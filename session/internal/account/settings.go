package account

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

// A setting is one thing that a player can choose with the settings command.
type setting struct {
	name, choices, about string

	get func(*store.Settings) string
	// set reports whether the value is valid. It may change the settings even if the value is not.
	set func(s *store.Settings, value string) bool
}

const minWidth, maxWidth = 20, 500

var settings = []setting{
	onOff("reader", "linear text for a screen reader", "on", func(s *store.Settings) *bool { return &s.Reader }),
	onOffAuto("colour", "auto follows your client", func(s *store.Settings) *string { return &s.Colour }),
	{
		name: "width", choices: fmt.Sprintf("%d to %d, auto or off", minWidth, maxWidth), about: "where lines wrap",
		get: getWidth, set: setWidth,
	},
	onOffAuto("wait", "in a realm, a fight alone waits for each order; auto follows reader",
		func(s *store.Settings) *string { return &s.Wait }),
	onOff("panel", "health and map above the input line", "off", func(s *store.Settings) *bool { return &s.NoPanel }),
	onOff("ascii", "draw with plain characters only", "on", func(s *store.Settings) *bool { return &s.ASCII }),
	onOff("watch", "let others watch your runs", "off", func(s *store.Settings) *bool { return &s.NoWatchers }),
}

// onOff makes a setting of a flag. The flag is true when the player chooses trueValue, which is "on" or "off".
func onOff(name, about, trueValue string, flag func(*store.Settings) *bool) setting {
	return setting{
		name: name, choices: "on or off", about: about,
		get: func(s *store.Settings) string {
			if *flag(s) == (trueValue == "on") {
				return "on"
			}
			return "off"
		},
		set: func(s *store.Settings, value string) bool {
			*flag(s) = value == trueValue
			return value == "on" || value == "off"
		},
	}
}

// onOffAuto makes a setting of a field that holds "on" or "off", or is empty for auto.
func onOffAuto(name, about string, field func(*store.Settings) *string) setting {
	return setting{
		name: name, choices: "on, off or auto", about: about,
		get: func(s *store.Settings) string { return cmp.Or(*field(s), "auto") },
		set: func(s *store.Settings, value string) bool {
			*field(s) = strings.TrimPrefix(value, "auto")
			return value == "on" || value == "off" || value == "auto"
		},
	}
}

func getWidth(s *store.Settings) string {
	switch {
	case s.Width == 0:
		return "auto"
	case s.Width < 0:
		return "off"
	}
	return strconv.Itoa(s.Width)
}

func setWidth(s *store.Settings, value string) bool {
	switch value {
	case "auto":
		s.Width = 0
		return true
	case "off":
		s.Width = -1
		return true
	}
	s.Width, _ = strconv.Atoi(value)
	return s.Width >= minWidth && s.Width <= maxWidth
}

// SettingNames lists the settings that a player can change.
func SettingNames() []string {
	var all []string
	for _, setting := range settings {
		all = append(all, setting.name)
	}
	return all
}

// Settings runs the settings command. It also works before a login.
func (a *Account) Settings(args string) error {
	name, value := text.CutWord(strings.Replace(strings.ToLower(args), "color", "colour", 1))
	if name == "" {
		a.listSettings()
		return nil
	}
	i := slices.IndexFunc(settings, func(setting setting) bool { return setting.name == name })
	if i < 0 {
		return a.conv.Reject("There is no setting called %s. The settings are %s.", name, text.List(SettingNames(), "and"))
	}
	changed := a.conv.Settings
	if !settings[i].set(&changed, value) {
		return a.conv.Reject("Type settings %s and one of: %s.", name, settings[i].choices)
	}
	a.conv.Settings = changed
	if name == "reader" {
		a.conv.KeepReader()
	}
	a.conv.ApplySettings()
	a.conv.Notify(fmt.Sprintf("%s is now %s.", text.Capitalize(name), value))
	if !a.player.IsAttached() {
		return nil
	}
	if err := a.player.SendHeroIfChanged(); err != nil {
		return err
	}
	return a.SaveSettings()
}

func (a *Account) listSettings() {
	var rows [][]event.Choice
	for _, setting := range settings {
		rows = append(rows, event.Row(setting.name, setting.get(&a.conv.Settings), setting.about))
	}
	a.conv.Report(event.Heading("Your settings (settings NAME VALUE changes one):"), event.Table(rows))
}

// LoadSettings applies a returning hero's settings. Whatever the player chose before the login overrides them.
func (a *Account) LoadSettings(stored store.Settings) {
	a.conv.DropInheritedReader()
	var defaults store.Settings
	changed := false
	for _, setting := range settings {
		chosen := setting.get(&a.conv.Settings)
		if chosen != setting.get(&defaults) && chosen != setting.get(&stored) {
			changed = setting.set(&stored, chosen)
		}
	}
	a.conv.Settings = stored
	a.conv.ApplySettings()
	if changed {
		// SaveSettings tells the player of any failure, and the login goes on.
		_ = a.SaveSettings()
	}
}

// SaveSettings calls StoreSettings, and tells the player if that fails.
func (a *Account) SaveSettings() error {
	if err := a.StoreSettings(); err != nil {
		return a.player.StoreFailed("That holds for this visit only", err)
	}
	return nil
}

// StoreSettings writes a registered hero's settings to the store, and a guest's to their ticket.
func (a *Account) StoreSettings() error {
	if p := a.player; p.Hero.Registered {
		return p.Store.SetSettings(a.conv.Ctx, p.Hero.ID, a.conv.Settings)
	}
	a.sendTicket()
	return nil
}
