package lobby

import (
	"slices"
	"strings"
	"unicode"

	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/text"
	"catacomb/internal/wire"
	"catacomb/session/internal/boards"
)

// campName is the word that follows play to go to the camp.
const campName = "camp"

// starts lists what play offers. A world on the shelf hides a built-in game that has the same name.
func (l *Lobby) starts() []game.Start {
	var starts []game.Start
	for _, g := range game.All() {
		for _, start := range g.Starts {
			isOffered := l.config.Offer.Has(start.Name) && (!start.Online || !l.config.Solo)
			if isOffered && l.config.Worlds.Get(start.Name) == nil {
				starts = append(starts, start)
			}
		}
		if g.World == nil {
			continue
		}
		for _, world := range l.config.Worlds.All() {
			isOffered := !l.config.Worlds.IsBuiltIn(world) || l.config.Offer.Has(world.Name)
			if start, canPlay := g.World(world); canPlay && isOffered {
				start.Featured = l.config.Worlds.IsBuiltIn(world) && world.Realm != nil
				starts = append(starts, start)
			}
		}
	}
	return starts
}

// GameNames lists the names that can follow play.
func (l *Lobby) GameNames() []string {
	var all []string
	for _, start := range l.starts() {
		all = append(all, start.Name)
	}
	return all
}

// Play runs the play command.
func (l *Lobby) Play(words string) error {
	name, args := text.CutWord(strings.ToLower(words))
	if name == "" {
		l.listGames()
		return nil
	}
	if name == eventName && l.player.Store != nil && l.config.Worlds.Get(name) == nil {
		return l.playEvent(args)
	}
	if name == campName && !l.config.Solo && l.config.Worlds.Get(name) == nil {
		return l.Camp("")
	}
	if start, args, found := findStart(l.starts(), name, args); found {
		return l.start(start, args)
	}
	l.conv.Refuse(l.conv.Words.Text("server_no_such_game", "name", name))
	l.conv.Suggest(name, l.GameNames())
	return nil
}

// NamesGame reports whether the play command would do anything with some words other than refuse them.
func (l *Lobby) NamesGame(words string) bool {
	name, args := text.CutWord(strings.ToLower(words))
	_, _, found := findStart(l.starts(), name, args)
	return found || name == "" || name == eventName || name == campName
}

// findStart tries a name of two words in either order, such as "descent daily", then a whole name, a whole title, the
// start of a name, and the start of a title. It returns the arguments that were not part of the name.
func findStart(starts []game.Start, name, args string) (start game.Start, otherArgs string, found bool) {
	words := strings.Fields(args)
	for i, word := range words {
		for _, start := range starts {
			if start.Name == name+" "+word || start.Name == word+" "+name {
				return start, strings.Join(slices.Delete(words, i, i+1), " "), true
			}
		}
	}
	if i := slices.IndexFunc(starts, func(start game.Start) bool { return strings.EqualFold(start.Name, name) }); i >= 0 {
		return starts[i], args, true
	}
	typed := titleWords(name + " " + args)
	titled := bestFirst(starts)
	if start, length := longestTitle(titled, typed); length > 0 {
		return start, strings.Join(typed[length:], " "), true
	}
	if i := slices.IndexFunc(starts, func(start game.Start) bool { return strings.HasPrefix(start.Name, name) }); i >= 0 {
		return starts[i], args, true
	}
	for _, start := range titled {
		if len(typed) > 0 && strings.HasPrefix(strings.Join(titleWords(start.Title), ""), strings.Join(typed, "")) {
			return start, "", true
		}
	}
	return game.Start{}, "", false
}

// titleWords returns the words by which a title is matched, which have no capitals, accents, punctuation or leading "the".
func titleWords(title string) []string {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '_' }
	words := strings.FieldsFunc(text.WithoutAccents(text.Fold(title)), isSeparator)
	if len(words) > 1 && words[0] == "the" {
		return words[1:]
	}
	return words
}

// longestTitle returns the first of the games with the longest title that some words start with, and its length in words.
func longestTitle(starts []game.Start, typed []string) (longest game.Start, length int) {
	for _, start := range starts {
		if title := titleWords(start.Title); len(title) > length && len(title) <= len(typed) && slices.Equal(title, typed[:len(title)]) {
			longest = start
			length = len(title)
		}
	}
	return longest, length
}

// Camp runs the camp command.
func (l *Lobby) Camp(string) error {
	if l.player.At.Spec.Policy().Lobby {
		return l.conv.Decline("server_already_at_camp")
	}
	return l.switchGame(l.stakes, func() (wire.Entry, error) { return wire.Entry{Spec: games.Lobby}, nil })
}

func (l *Lobby) start(start game.Start, args string) error {
	if l.isVisiting() && isSameGame(start.Spec, l.player.HeldRun) {
		if returned, err := l.returnToHeldRun(); returned || err != nil {
			return err
		}
	}
	if start.Daily {
		if err := l.checkDaily(start.Spec); err != nil {
			return err
		}
	}
	loadout, err := l.parseLoadout(start, args)
	if err != nil {
		return err
	}
	if start.Spec.Policy().SavesCharacters {
		return l.Visit(wire.Entry{Spec: start.Spec, CallingChoice: loadout})
	}
	return l.switchGame(l.stakes, func() (entry wire.Entry, err error) {
		entry.Spec = start.Spec
		if start.Choose != nil {
			entry.Spec, err = start.Choose(args, l.conv.AskSetup)
		}
		if err == nil && start.Daily {
			entry, err = l.spendDailyTry(entry.Spec)
		}
		entry.CallingChoice = loadout
		return entry, err
	})
}

// parseLoadout reads the calling that may follow a game's name. It returns nil for a game that has no callings.
func (l *Lobby) parseLoadout(start game.Start, args string) (*game.CallingChoice, error) {
	catalog := start.Spec.Game().Catalog
	if world := l.config.Worlds.Get(start.Spec.World); world != nil && world.Realm != nil {
		catalog = world.Realm.Catalog
	}
	if catalog == nil || len(catalog.Rules.Callings.All) == 0 {
		return nil, nil
	}
	loadout := &game.CallingChoice{Unlocks: l.conv.Settings.Bought}
	if l.config.Solo {
		// Without a server there is no bank, so every calling is free.
		loadout.Unlocks = slices.Sorted(slices.Values(catalog.Rules.Callings.IDs()))
	}
	name := strings.TrimPrefix(strings.TrimPrefix(text.Trim(args), "as "), "a ")
	if name == "" {
		return loadout, nil
	}
	calling := catalog.Rules.CallingNamed(name)
	if calling == nil {
		known := catalog.Rules.Callings.IDs()
		return nil, l.conv.Decline("server_no_such_calling", "name", name, "known", l.conv.Words.And(known))
	}
	price := catalog.CallingPrices[calling.ID]
	isLocked := price > 0 && !slices.Contains(loadout.Unlocks, calling.ID)
	if isLocked && !start.Daily && !start.Spec.Policy().HasWeeklySeed {
		return nil, l.conv.Reject("%s", game.LockedCallingRefusal(calling.ID, price))
	}
	loadout.WantedCalling = calling.ID
	return loadout, nil
}

// Again runs the again command. After a daily it starts today's, which may or may not be ranked.
func (l *Lobby) Again(string) error {
	last := l.lastGame.Spec
	switch {
	case last.Event != 0:
		return l.playEvent(l.lastCalling)
	case l.isWithdrawn(last):
		return l.refuseLastGame()
	case last.Day != "" && last.Game().Catalog == nil:
		return l.start(boards.DailyOf(last.Game()), "")
	case last.Day != "":
		return l.start(boards.DailyOf(last.Game()), l.lastCalling)
	case last.Policy().SavesCharacters:
		return l.Visit(wire.Entry{Spec: last})
	}
	return l.switchGame(l.stakes, l.chooseLastGame)
}

// Restart runs the restart command. A person is asked about the progress that they would lose, but a script is not.
func (l *Lobby) Restart(string) error {
	if l.isWithdrawn(l.lastGame.Spec) {
		return l.refuseLastGame()
	}
	state := l.player.At.InputState
	if !l.conv.Needs.Hints {
		state.RulesInputState = game.RulesInputState{}
	}
	return l.switchGame(state.Stakes, l.chooseLastGame)
}

func (l *Lobby) chooseLastGame() (wire.Entry, error) { return l.lastGame, nil }

// isWithdrawn reports whether a zone is of a built-in game that the host does not offer. A run that began earlier can still be finished.
func (l *Lobby) isWithdrawn(spec game.Spec) bool {
	if spec.World != "" {
		world := l.config.Worlds.Get(spec.World)
		return world != nil && l.config.Worlds.IsBuiltIn(world) && !l.config.Offer.Has(world.Name)
	}
	starts := spec.Game().Starts
	// A start that has a Choose may have no Spec, and is then its game's only one.
	i := max(0, slices.IndexFunc(starts, func(start game.Start) bool { return start.Spec.Kind == spec.Kind }))
	return len(starts) > 0 && !l.config.Offer.Has(starts[i].Name)
}

func (l *Lobby) refuseLastGame() error {
	l.conv.Refuse(l.conv.Words.Text("server_no_game_to_repeat"))
	l.listGames()
	return nil
}
