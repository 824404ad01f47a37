package chat

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// WhoPageSize is how many heroes one page of who lists.
const WhoPageSize = 20

const (
	maxWhoPage = 1 << 20
	// maxCompletedNames is small because Tab is of no use in a crowd.
	maxCompletedNames = 200

	defaultAFKNote  = "away from the keyboard"
	maxAFKNoteBytes = 200
)

// Who runs the who command.
func (c *Chat) Who(args string) error {
	page, err := strconv.Atoi(cmp.Or(args, "1"))
	if err != nil || page < 1 || page > maxWhoPage {
		return c.conv.Decline("server_who_usage")
	}
	answer, err := c.player.AskWorld(wire.Query{Op: wire.Who, Limit: page * WhoPageSize})
	if err != nil {
		return err
	}
	pages := max(1, (answer.Count+WhoPageSize-1)/WhoPageSize)
	page = min(page, pages)
	first := min((page-1)*WhoPageSize, len(answer.Heroes))

	var rows [][]event.Choice
	for _, hero := range answer.Heroes[first:] {
		hero.Title = cmp.Or(c.titleOf(hero.Repute), hero.Title)
		if hero.AFK != "" {
			hero.Title = strings.TrimSpace(hero.Title + " " + c.conv.Words.Text("server_afk_mark"))
		}
		place := c.conv.Words.Text("server_who_place", "place", wire.PlaceName(c.conv.Words, hero.Spec))
		if level := hero.Repute.Level; level > 0 {
			place = c.conv.Words.Text("server_who_level", "place", place, "n", level)
		}
		rows = append(rows, event.Row(nameAndTitle(hero.Hero), place))
	}
	blocks := []event.Block{event.Heading(c.conv.Words.Text("server_who_heading", "n", answer.Count)), event.Table(rows)}
	if page < pages {
		next := event.Choice{Label: c.conv.Words.Text("server_next_page"), Line: fmt.Sprint(c.conv.Words.CommandWord("who"), " ", page+1)}
		footer := c.conv.Words.Text("server_page", "n", page, "pages", pages, "line", next.Line)
		blocks = append(blocks, event.Lines(footer, next))
	}
	c.conv.Report(blocks...)
	return nil
}

func nameAndTitle(hero wire.Hero) string { return strings.TrimSpace(hero.Name + " " + hero.Title) }

// titleOf returns the title that a hero has earned in a realm, unless it has a blocked word.
func (c *Chat) titleOf(repute game.Repute) string {
	if !c.mayShow(repute.Title) {
		return ""
	}
	return repute.Title
}

// OnlineNames lists the other online heroes, for Tab to complete.
func (c *Chat) OnlineNames() []string {
	answer, _ := c.player.World.Ask(c.conv.Ctx, wire.Query{Op: wire.Who, Limit: maxCompletedNames})
	var online []string
	for _, hero := range answer.Heroes {
		if hero.ID != c.player.Hero.ID {
			online = append(online, hero.Name)
		}
	}
	return online
}

// Finger runs the finger command.
func (c *Chat) Finger(name string) error {
	hero, err := c.player.HeroNamed(name)
	if err != nil {
		return err
	}
	online, isOnline, err := c.player.Locate(hero.Name)
	if err != nil {
		return err
	}
	lines, err := c.describeRecord(hero.ID)
	if err != nil {
		return c.player.StoreFailed("That cannot be read", err)
	}
	characters, err := c.describeCharacters(hero, online)
	if err != nil {
		return c.player.StoreFailed("That cannot be read", err)
	}
	lines = append(lines, characters...)
	if isOnline {
		hero = online.Hero
		lines = append(lines, c.conv.Words.Text("server_finger_online", "place", wire.PlaceName(c.conv.Words, online.Spec)))
	} else {
		lines = append(lines, c.conv.Words.Text("server_finger_offline"))
	}
	if hero.AFK != "" {
		lines = append(lines, c.describeAFK(hero))
	}
	details := event.Lines("  "+strings.Join(lines, "\n  "), event.Choices(c.conv.Words.CommandWord("history")+" "+hero.Name)...)
	c.conv.Report(event.Heading(nameAndTitle(hero)), details)
	return nil
}

// describeRecord returns the lines that say when a hero registered, and what they have banked.
func (c *Chat) describeRecord(hero game.HeroID) ([]string, error) {
	since, err := c.player.Store.RegisteredAt(c.conv.Ctx, hero)
	day := time.UnixMilli(since).UTC()
	registered := c.conv.Words.Text("server_finger_since", "date", day.Format("2 January 2006"), "numbers", day.Format(time.DateOnly))
	if errors.Is(err, store.ErrNotFound) {
		registered = c.conv.Words.Text("server_finger_guest")
	} else if err != nil {
		return nil, err
	}
	totals, err := c.player.Store.Totals(c.conv.Ctx, hero)
	if err != nil {
		return nil, err
	}
	banked := c.conv.Words.Text("server_finger_banked", "gold", totals.Gold, "runs", totals.Runs)
	return []string{registered, banked}, nil
}

// describeCharacters gives a hero's level and title in the realms that they have played last. The store can be a moment behind,
// so the realm that the hero is in now is described from online.
func (c *Chat) describeCharacters(hero wire.Hero, online wire.OnlineHero) (lines []string, err error) {
	const maxListed = 5
	describe := func(realm string, repute game.Repute) {
		repute.Title = c.titleOf(repute)
		if repute != (game.Repute{}) {
			name := strings.TrimSpace(hero.Name + " " + repute.Title)
			lines = append(lines, c.conv.Words.Text("server_finger_realm", "realm", realm, "name", name, "level", repute.Level))
		}
	}
	describe(online.Spec.Title, online.Repute)
	stored, err := c.player.Store.CharactersOf(c.conv.Ctx, hero.ID)
	worlds := c.config.Worlds.All()
	for _, character := range stored {
		i := slices.IndexFunc(worlds, func(world *content.Layout) bool {
			return world.Realm != nil && world.Name != online.Spec.World && c.config.Worlds.StorageKey(world) == character.Realm
		})
		if i < 0 || len(lines) == maxListed {
			continue
		}
		if repute, err := games.Visited(worlds[i].Name).Game().Persistence.StoredRepute(worlds[i], character.Record); err == nil {
			describe(worlds[i].Title, repute)
		}
	}
	return lines, err
}

// AFK runs the afk command.
func (c *Chat) AFK(note string) error {
	switch {
	case len(note) > maxAFKNoteBytes:
		return c.conv.Decline("server_afk_too_long", "n", maxAFKNoteBytes)
	case note == "" && c.player.Hero.AFK != "", c.conv.Words.Meaning(text.Fold(note), "off") == "off":
		return c.ClearAFK()
	case note != "":
		if err := c.CheckTalk(c.conv.Words.Text("server_usage_afk"), note); err != nil {
			return err
		}
	}
	c.player.Hero.AFK = cmp.Or(note, defaultAFKNote)
	c.conv.Inform("server_afk_set")
	return c.player.SendHeroIfChanged()
}

// ClearAFK marks the hero as back at the keyboard.
func (c *Chat) ClearAFK() error {
	c.player.Hero.AFK = ""
	c.conv.Inform("server_afk_cleared")
	return c.player.SendHeroIfChanged()
}

// describeAFK says that another hero is away. It leaves out their note if the player ignores them.
func (c *Chat) describeAFK(hero wire.Hero) string {
	if hero.AFK == defaultAFKNote || permit.Ignores(c.conv.Settings, hero.Name) {
		return c.conv.Words.Text("server_is_afk", "name", hero.Name)
	}
	return c.conv.Words.Text("server_is_afk_with_note", "name", hero.Name, "note", hero.AFK)
}
