package admin

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/login/names"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// disconnect disconnects a hero who is online. It does not use in.ctx, because the caller may be that hero.
func (in *invocation) disconnect(name string, farewell wire.Farewell) (wire.Answer, error) {
	return in.World.Ask(in.Lifetime, wire.Query{Op: wire.Kick, Name: name, Farewell: farewell})
}

type renameCommand struct {
	heroArg
	New string `arg:"" help:"The name that they are to have."`
	reasonFlag
}

func (renameCommand) Help() string {
	return "They are disconnected, and told the new name. Boards, histories and replays follow.\n\n" +
		"Example: mud admin rename Rudeword Robin"
}

func (c *renameCommand) Run(in *invocation) error {
	hero, err := c.registeredHero(in)
	if err != nil {
		return err
	}
	name, err := names.Parse(c.New)
	if err != nil {
		return err
	}
	holder, err := in.World.Ask(in.ctx, wire.Query{Op: wire.Locate, Name: name})
	switch {
	case err != nil:
		return err
	case names.IsCommand(name):
		return fmt.Errorf("%s is a command, not a name", name)
	case len(holder.Heroes) > 0 && holder.Heroes[0].ID != hero.ID:
		return store.ErrNameTaken
	}
	if err := in.Store.Names().Rename(in.ctx, hero, name); err != nil {
		return err
	}
	in.hasChanged = true
	in.printf("%s is now %s.", hero.Name, name)
	farewell := wire.Farewell("An admin has renamed you " + name + ". Connect again, with that name.").WithReason(c.reason())
	_, err = in.World.Ask(in.Lifetime, wire.Query{Op: wire.Kick, Name: hero.Name, Asker: hero.ID, NewName: name, Farewell: farewell})
	return errors.Join(err, in.cancelTickets(hero.ID))
}

type eraseCommand struct {
	heroArg
	reasonFlag
	Yes bool `help:"Be sure. It cannot be undone."`
}

func (eraseCommand) Help() string {
	return "It erases the lasting hero of that name, and what any guest of that name has left on the boards, in chat and in the mail.\n\n" +
		"Example: mud admin erase Rudeword --yes"
}

func (c *eraseCommand) Run(in *invocation) error {
	ids, err := in.everyoneEverNamed(c.Name)
	if err != nil {
		return err
	}
	if len(ids) == 0 {
		return fmt.Errorf("nothing is kept of anyone called %s", c.Name)
	}
	heroes := text.Count(len(ids), "hero", "heroes") + " called " + c.Name
	if !c.Yes {
		return fmt.Errorf("that erases %s for good, with their gold, runs and characters; add --yes to be sure", heroes)
	}
	// Disconnecting a guest ends their run, so the run must first be kept off the boards.
	for _, id := range ids {
		if err := in.Store.Names().ExcludeUnfinishedRuns(in.ctx, id); err != nil {
			return err
		}
	}
	if _, err := in.disconnect(c.Name, wire.Farewell("An admin has erased this hero.").WithReason(c.reason())); err != nil {
		return err
	}
	in.hasChanged = true
	for _, id := range ids {
		deleteErr := in.Store.DeleteHero(in.Lifetime, id)
		_, notesErr := in.World.Ask(in.Lifetime, wire.Query{Op: wire.EraseNotes, Asker: id})
		if err := errors.Join(deleteErr, notesErr, in.cancelTickets(id)); err != nil {
			return err
		}
	}
	if err := in.Store.Names().HideInReplays(in.Lifetime, c.Name); err != nil {
		return err
	}
	in.printf("Erased %s. The name is free; ban or block keeps it from coming back.", heroes)
	return nil
}

// everyoneEverNamed returns everyone who has used a name: past guests, the registered hero, and whoever is online with it.
func (in *invocation) everyoneEverNamed(name string) ([]game.HeroID, error) {
	ids, err := in.Store.Names().GuestsNamed(in.ctx, name)
	if err != nil {
		return nil, err
	}
	if hero, err := in.Store.HeroNamed(in.ctx, name); err == nil {
		ids = append(ids, hero.ID)
	} else if !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	online, err := in.World.Ask(in.ctx, wire.Query{Op: wire.Locate, Name: name})
	if err != nil {
		return nil, err
	}
	if len(online.Heroes) == 0 {
		return ids, nil
	}
	if hero := online.Heroes[0]; names.Key(hero.Name) == names.Key(name) && !slices.Contains(ids, hero.ID) {
		ids = append(ids, hero.ID)
	}
	return ids, nil
}

// cancelTickets logs a hero out of every browser, including one whose ticket was issued in this same millisecond.
func (in *invocation) cancelTickets(hero game.HeroID) error {
	return in.Store.CancelTickets(in.Lifetime, hero, time.Now().UnixMilli()+1)
}

type unrankCommand struct {
	heroArg
	durationFlag
	reasonFlag
}

func (unrankCommand) Help() string {
	return "Their scores are kept, and rerank shows them again. It covers guests of that name too.\n\nExample: mud admin unrank Bob"
}

func (c *unrankCommand) Run(in *invocation) error {
	name, err := names.Parse(c.Name)
	if err != nil {
		return err
	}
	rule := store.AdminRule{Kind: store.Unrank, Subject: store.NameSubject(name), Label: name, Reason: c.reason()}
	rule, err = in.saveRule(rule, c.durationFlag)
	if err != nil {
		return err
	}
	in.printf("%s is off the boards and the news %s.", name, wire.UntilPhrase(rule.Until))
	_, err = in.World.Ask(in.Lifetime, wire.Query{Op: wire.Unrank, Name: name, Until: game.Tick(rule.Until)})
	return err
}

type rerankCommand struct{ heroArg }

func (c *rerankCommand) Run(in *invocation) error {
	rule := store.AdminRule{Kind: store.Unrank, Subject: store.NameSubject(c.Name), Label: c.Name}
	if err := in.deleteRule(rule, "off the boards"); err != nil {
		return err
	}
	const longAgo game.Tick = 1
	_, err := in.World.Ask(in.Lifetime, wire.Query{Op: wire.Unrank, Name: c.Name, Until: longAgo})
	return err
}

// wordArg is a word that may not appear in new names.
type wordArg struct {
	Word string `arg:"" help:"Three letters or more."`
}

type blockCommand struct{ wordArg }

func (blockCommand) Help() string {
	return "No new hero can have it anywhere in their name, in any case, or disguised by digits or look-alike letters.\n\n" +
		"Example: mud admin block rudeword"
}

func (c *blockCommand) Run(in *invocation) error {
	word, err := names.Parse(c.Word)
	// The letters are counted in the stored form of the word, without the prefix that every stored word has.
	letters := len([]rune(store.WordSubject(word))) - len(store.WordSubject(""))
	if err != nil || letters < 3 {
		return errors.New("give one word of 3 to 20 letters, as it could be in a name")
	}
	rule := store.AdminRule{Kind: store.BlockWord, Subject: store.WordSubject(word), Label: word}
	if _, err := in.saveRule(rule, durationFlag{}); err != nil {
		return err
	}
	in.printf("No new name can have %s in it.", word)
	matchingNames, err := in.Store.Names().Containing(in.ctx, word)
	if len(matchingNames) > 0 {
		in.printf("These lasting heroes keep theirs, unless you rename them: %s.", text.List(matchingNames, "and"))
	}
	return err
}

type unblockCommand struct{ wordArg }

func (c *unblockCommand) Run(in *invocation) error {
	return in.deleteRule(store.AdminRule{Kind: store.BlockWord, Subject: store.WordSubject(c.Word), Label: c.Word}, "blocked")
}
