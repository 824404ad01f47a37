package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm"
	"catacomb/internal/games/realm/history"
	"catacomb/internal/login/names"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// characterArgs name one hero's character in one realm.
type characterArgs struct {
	heroArg
	Realm string `arg:"" help:"The name that players type after play."`
}

// A character is what characterArgs name.
type character struct {
	store.Visitor
	name   string
	layout *content.Layout
	// online is nil while the hero is not connected.
	online *wire.OnlineHero
	record []byte
}

// find has the world save all that has been played, and then reads the character.
func (a characterArgs) find(in *invocation) (*character, error) {
	layout := in.Worlds.Get(strings.ToLower(a.Realm))
	if layout == nil || layout.Realm == nil {
		return nil, fmt.Errorf("no realm is called %s; the realms are %s", a.Realm, text.List(in.realmNames(), "and"))
	}
	c := &character{Visitor: store.Visitor{Realm: in.Worlds.StorageKey(layout)}, layout: layout}
	if err := c.findHero(in, a.Name); err != nil {
		return nil, err
	}
	if _, err := in.askOnceSaved(wire.Query{Op: wire.Save}); err != nil {
		return nil, err
	}
	var err error
	c.record, err = in.Store.Characters().Record(in.ctx, c.Visitor)
	if errors.Is(err, store.ErrNotFound) {
		err = fmt.Errorf("%s has no character in %s", c.name, layout.Name)
	}
	return c, err
}

// findHero prefers a hero who is online, because only then can a guest be found.
func (c *character) findHero(in *invocation, name string) error {
	located, err := in.World.Ask(in.ctx, wire.Query{Op: wire.Locate, Name: name})
	if err != nil {
		return err
	}
	if len(located.Heroes) > 0 && names.Key(located.Heroes[0].Name) == names.Key(name) {
		c.online = &located.Heroes[0]
		c.Hero = c.online.ID
		c.name = c.online.Name
		return nil
	}
	hero, err := in.Store.HeroNamed(in.ctx, name)
	if errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("no lasting hero is called %s, and no guest of that name is online", name)
	}
	c.Hero = hero.ID
	c.name = hero.Name
	return err
}

func (in *invocation) realmNames() (realms []string) {
	for _, layout := range in.Worlds.All() {
		if layout.Realm != nil {
			realms = append(realms, layout.Name)
		}
	}
	return realms
}

// saveTimeout is how long a command waits for the world to save.
const saveTimeout = 30 * time.Second

var errSlowSave = errors.New("the database has not answered; a rollback may still happen, so look at the history before you try again")

func (in *invocation) askOnceSaved(query wire.Query) (wire.Answer, error) {
	ctx, cancel := context.WithTimeoutCause(in.Lifetime, saveTimeout, errSlowSave)
	defer cancel()
	answer, err := in.World.Ask(ctx, query)
	if err == nil && answer.SaveError != "" && answer.Rollback == nil {
		err = errors.New("the server cannot save just now: " + answer.SaveError)
	}
	return answer, err
}

type characterCommand struct {
	characterArgs
	jsonFlag
	History bool `help:"List what the character has gained and lost in the last 30 days."`
	Last    int  `default:"100" placeholder:"N" help:"How many changes to list (${default})."`
}

func (characterCommand) Help() string {
	return "The hero need not be online.\n\nExample: mud admin character Ann realm --history"
}

func (c *characterCommand) Run(in *invocation) error {
	found, err := c.find(in)
	if err != nil {
		return err
	}
	if c.History {
		return c.printHistory(in, found)
	}
	summary, err := realm.Summarize(found.layout, found.name, found.record)
	if err != nil {
		return err
	}
	presence := "offline"
	if found.online != nil && found.online.Spec.World == found.layout.Name {
		presence = "in the realm"
	} else if found.online != nil {
		presence = "online elsewhere"
	}
	if c.JSON {
		return in.printJSON(struct {
			Name     string `json:"name"`
			Realm    string `json:"realm"`
			Presence string `json:"presence"`
			*realm.Summary
		}{found.name, found.layout.Name, presence, summary})
	}
	rows := [][]string{{"Hero", found.name + ", " + presence}, {"Realm", found.layout.Name}}
	in.printf("%s", cleanTable(append(rows, summaryRows(summary)...)))
	return nil
}

func summaryRows(s *realm.Summary) (rows [][]string) {
	var values, quests []string
	for _, v := range s.Values {
		value := fmt.Sprintf("%s %d", v.Name, v.Value)
		if v.Max > 0 {
			value += fmt.Sprintf(" of %d", v.Max)
		}
		values = append(values, value)
	}
	for _, q := range s.Quests {
		quests = append(quests, q.Name+": "+cmp.Or(q.Task, "done"))
	}
	if s.QuestPoints > 0 {
		quests = append(quests, text.Count(s.QuestPoints, "quest point", "quest points"))
	}
	rows = appendRows(rows, "Place", fmt.Sprintf("%s (%s)", s.RoomName, s.Room))
	rows = appendRows(rows, "Level", fmt.Sprintf("%d, with %d experience", s.Level, s.Experience))
	if s.Calling != "" {
		rows = appendRows(rows, "Calling", s.Calling)
	}
	if s.Unranked {
		rows = appendRows(rows, "Boards", "unranked, after help from staff")
	}
	rows = appendRows(rows, "Values", joinInLines(values)...)
	rows = appendRows(rows, "Coins", strconv.Itoa(s.Coins))
	rows = appendRows(rows, "Bank", strconv.Itoa(s.Bank))
	rows = appendRows(rows, "Equipment", thingLines(s.Equipment, "")...)
	rows = appendRows(rows, "Pack", thingLines(s.Pack, "")...)
	if len(s.SetAside) > 0 {
		rows = appendRows(rows, "Set aside", thingLines(s.SetAside, "")...)
	}
	rows = appendRows(rows, "Pets", s.Pets...)
	return appendRows(rows, "Quests", quests...)
}

// appendRows adds a row for each line, with a label on the first.
func appendRows(rows [][]string, label string, lines ...string) [][]string {
	if len(lines) == 0 {
		return append(rows, []string{label, "none"})
	}
	for _, line := range lines {
		rows = append(rows, []string{label, line})
		label = ""
	}
	return rows
}

func joinInLines(parts []string) (lines []string) {
	const partsPerLine = 4
	for some := range slices.Chunk(parts, partsPerLine) {
		lines = append(lines, strings.Join(some, ", "))
	}
	return lines
}

func thingLines(things []realm.ThingSummary, indent string) (lines []string) {
	for _, t := range things {
		lines = append(lines, indent+t.Name)
		lines = append(lines, thingLines(t.Contents, indent+"  ")...)
	}
	return lines
}

// cleanTable lines up rows that may have builders' text in them.
func cleanTable(rows [][]string) string {
	for _, row := range rows {
		for i := range row {
			row[i] = text.Clean(row[i])
		}
	}
	return text.Table(rows)
}

// A historyRow is one change, as --json prints it.
type historyRow struct {
	Time     string      `json:"time"`
	How      history.How `json:"how"`
	With     string      `json:"with,omitempty"`
	Command  string      `json:"command,omitempty"`
	Room     string      `json:"room"`
	Gained   []string    `json:"gained,omitempty"`
	Lost     []string    `json:"lost,omitempty"`
	Coins    int         `json:"coins,omitempty"`
	Bank     int         `json:"bank,omitempty"`
	Progress []string    `json:"progress,omitempty"`
}

func (c *characterCommand) printHistory(in *invocation, found *character) error {
	most := min(max(c.Last, 1), 2*game.HistorySize)
	records, err := in.Store.Characters().History(in.ctx, found.Visitor, most+1)
	if err != nil {
		return err
	}
	if len(records) > most {
		records = records[1:]
		if !c.JSON {
			in.printf("These are the latest %d changes. For earlier ones, give a larger --last.", most)
		}
	}
	rows := []historyRow{}
	table := [][]string{{"TIME", "HOW", "WHERE", "CHANGE"}}
	for _, record := range records {
		change, err := history.Decode(record)
		if err != nil {
			return fmt.Errorf("the character's history is damaged: %w", err)
		}
		at := formatTick(change.At)
		rows = append(rows, historyRow{
			Time: at, How: change.How, With: change.With, Command: change.Command, Room: change.Room,
			Gained: history.Names(change.Gained), Lost: history.Names(change.Lost),
			Coins: change.Coins, Bank: change.Bank, Progress: change.Notes,
		})
		what := strings.Join(append(change.Transfers(), change.Notes...), ", ")
		table = append(table, []string{at, change.DescribeCause(), change.Room, what})
	}
	switch {
	case c.JSON:
		return in.printJSON(rows)
	case len(rows) == 0:
		in.printf("%s has gained and lost nothing in %s in the last 30 days.", found.name, found.layout.Name)
	default:
		in.printf("%s", cleanTable(table))
	}
	return nil
}

// formatTick includes the milliseconds, so that a time copied from the history tells apart two changes of the same second.
func formatTick(at game.Tick) string {
	return time.UnixMilli(int64(at)).UTC().Format("2006-01-02T15:04:05.000Z")
}
