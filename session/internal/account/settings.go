package account

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/store"
	"catacomb/internal/text"
)

// A setting is one thing that a player can choose with the settings command.
type setting struct {
	// The phrase whose key is server_setting_ and then the name says what the setting does.
	name string
	// values are the words that the setting takes. With takesNumber, it also takes a width.
	values      []string
	takesNumber bool

	get func(*store.Settings) string
	// set reports whether the value is valid. It may change the settings even if the value is not.
	set func(s *store.Settings, value string) bool
}

const minWidth, maxWidth = 20, 500

var settings = []setting{
	onOff("reader", "on", func(s *store.Settings) *bool { return &s.Reader }),
	onOffAuto("colour", func(s *store.Settings) *string { return &s.Colour }),
	{name: "width", values: []string{"auto", "off"}, takesNumber: true, get: getWidth, set: setWidth},
	onOffAuto("wait", func(s *store.Settings) *string { return &s.Wait }),
	onOff("panel", "off", func(s *store.Settings) *bool { return &s.NoPanel }),
	onOff("ascii", "on", func(s *store.Settings) *bool { return &s.ASCII }),
	onOff("watch", "off", func(s *store.Settings) *bool { return &s.NoWatchers }),
	{name: "gender", values: []string{"neutral", "feminine", "masculine"}, get: getGender, set: setGender},
}

// onOff makes a setting of a flag. The flag is true when the player chooses trueValue, which is "on" or "off".
func onOff(name, trueValue string, flag func(*store.Settings) *bool) setting {
	return setting{
		name: name, values: []string{"on", "off"},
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
func onOffAuto(name string, field func(*store.Settings) *string) setting {
	return setting{
		name: name, values: []string{"on", "off", "auto"},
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

func getGender(s *store.Settings) string {
	switch wording.Gender(s.Gender) {
	case wording.She:
		return "feminine"
	case wording.He:
		return "masculine"
	}
	return "neutral"
}

func setGender(s *store.Settings, value string) bool {
	gender, isValid := map[string]wording.Gender{"neutral": "", "feminine": wording.She, "masculine": wording.He}[value]
	s.Gender = string(gender)
	return isValid
}

// choices lists the values that a setting takes, in a sentence.
func (s *setting) choices(words *wording.Catalog) string {
	var all []string
	if s.takesNumber {
		all = append(all, words.Text("server_setting_range", "least", minWidth, "most", maxWidth))
	}
	for _, value := range s.values {
		all = append(all, words.Word(value))
	}
	return words.Or(all)
}

// SettingNames lists the settings that a player can change, in their language.
func (a *Account) SettingNames() []string {
	var all []string
	for _, setting := range settings {
		all = append(all, a.conv.Words.Word(setting.name))
	}
	return all
}

// Settings runs the settings command. It also works before a login.
func (a *Account) Settings(args string) error {
	words := a.conv.Words
	name, value := text.CutWord(strings.Replace(strings.ToLower(args), "color", "colour", 1))
	if name == "" {
		a.listSettings()
		return nil
	}
	i := slices.IndexFunc(settings, func(setting setting) bool { return words.Meaning(name, setting.name) == setting.name })
	if i < 0 {
		return a.conv.Decline("server_no_such_setting", "name", name, "known", words.And(a.SettingNames()))
	}
	name = settings[i].name
	value = words.Meaning(value, settings[i].values...)
	changed := a.conv.Settings
	if !settings[i].set(&changed, value) {
		return a.conv.Decline("server_setting_usage", "name", words.Word(name), "choices", settings[i].choices(words))
	}
	a.conv.Settings = changed
	if name == "reader" {
		a.conv.KeepReader()
	}
	a.conv.ApplySettings()
	a.conv.Inform("server_setting_changed", "name", words.Word(name), "value", words.Word(value))
	if !a.player.IsAttached() {
		return nil
	}
	if err := a.player.SendHeroIfChanged(); err != nil {
		return err
	}
	return a.SaveSettings()
}

func (a *Account) listSettings() {
	words := a.conv.Words
	var rows [][]event.Choice
	for _, setting := range settings {
		value := words.Word(setting.get(&a.conv.Settings))
		rows = append(rows, event.Row(words.Word(setting.name), value, words.Text("server_setting_"+setting.name)))
	}
	a.conv.Report(event.Heading(words.Text("server_settings_heading")), event.Table(rows))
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
