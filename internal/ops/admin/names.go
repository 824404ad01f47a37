package admin

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"catacomb/internal/login/names"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// reasoned is the flag of an act that its subject is told of.
type reasoned struct {
	Reason string `placeholder:"TEXT" help:"Why, for the player and the audit log."`
}

func (r reasoned) reason() string { return text.Trim(text.Clean(r.Reason)) }

// dismiss disconnects a hero, if they are online. It outlasts the caller, who may be that hero.
func (in *invocation) dismiss(name string, farewell wire.Farewell) (wire.Answer, error) {
	return in.World.Ask(in.Lifetime, wire.Query{Op: wire.Kick, Name: name, Farewell: farewell})
}

type renameCommand struct {
	named
	New string `arg:"" help:"The name that they are to have."`
	reasoned
}

func (renameCommand) Help() string {
	return "They are disconnected, and told the new name. Boards, histories and replays follow.\n\nExample: mud admin rename Rudeword Robin"
}

func (c *renameCommand) Run(in *invocation) error {
	hero, err := c.lasting(in)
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
	in.acted = true
	in.printf("%s is now %s.", hero.Name, name)
	farewell := wire.Farewell("An admin has renamed you " + name + ". Connect again, with that name.").Because(c.reason())
	_, err = in.World.Ask(in.Lifetime, wire.Query{Op: wire.Kick, Name: hero.Name, NewName: name, Farewell: farewell})
	return errors.Join(err, in.Store.EndTickets(in.Lifetime, hero.ID, time.Now().UnixMilli()+1))
}

type eraseCommand struct {
	named
	reasoned
	Yes bool `help:"Be sure. It cannot be undone."`
}

func (eraseCommand) Help() string {
	return "It erases the lasting hero of that name, and what any guest of that name has left on the boards, in chat and in the mail.\n\n" +
		"Example: mud admin erase Rudeword --yes"
}

func (c *eraseCommand) Run(in *invocation) error {
	ids, err := in.Store.Names().GuestsNamed(in.ctx, c.Name)
	if err != nil {
		return err
	}
	if hero, err := in.Store.HeroNamed(in.ctx, c.Name); err == nil {
		ids = append(ids, hero.ID)
	} else if !errors.Is(err, store.ErrNotFound) {
		return err
	}
	online, err := in.World.Ask(in.ctx, wire.Query{Op: wire.Locate, Name: c.Name})
	if err != nil {
		return err
	} else if len(online.Heroes) > 0 && names.Key(online.Heroes[0].Name) == names.Key(c.Name) && !slices.Contains(ids, online.Heroes[0].ID) {
		ids = append(ids, online.Heroes[0].ID)
	}
	what := text.Count(len(ids), "hero", "heroes") + " called " + c.Name
	if len(ids) == 0 {
		return fmt.Errorf("nothing is kept of anyone called %s", c.Name)
	} else if !c.Yes {
		return fmt.Errorf("that erases %s for good, with their gold, runs and characters; add --yes to be sure", what)
	}
	for _, id := range ids { // first, since to dismiss a guest ends their run
		if err := in.Store.Names().Disown(in.ctx, id); err != nil {
			return err
		}
	}
	if _, err := in.dismiss(c.Name, wire.Farewell("An admin has erased this hero.").Because(c.reason())); err != nil {
		return err
	}
	in.acted = true
	for _, id := range ids {
		if err := errors.Join(in.Store.DeleteHero(in.Lifetime, id), in.Store.EndTickets(in.Lifetime, id, time.Now().UnixMilli()+1)); err != nil {
			return err
		}
	}
	if err := in.Store.Names().Forget(in.Lifetime, c.Name); err != nil {
		return err
	}
	in.printf("Erased %s. The name is free; ban or block keeps it from coming back.", what)
	return nil
}

type unrankCommand struct {
	named
	lasts
	reasoned
}

func (unrankCommand) Help() string {
	return "Their scores are kept, and rerank shows them again. It covers guests of that name too.\n\nExample: mud admin unrank Bob"
}

func (c *unrankCommand) Run(in *invocation) error {
	name, err := names.Parse(c.Name)
	if err != nil {
		return err
	}
	ruling, err := in.enact(store.Ruling{Kind: store.Unrank, Subject: store.NameSubject(name), Label: name, Reason: c.reason()}, c.lasts)
	if err == nil {
		in.printf("%s is off the boards and the news %s.", name, wire.UntilPhrase(ruling.Until))
	}
	return err
}

type rerankCommand struct{ named }

func (c *rerankCommand) Run(in *invocation) error {
	return in.repeal(store.Ruling{Kind: store.Unrank, Subject: store.NameSubject(c.Name), Label: c.Name}, "off the boards")
}

// aWord is the argument of a command about one in names.
type aWord struct {
	Word string `arg:"" help:"Three letters or more."`
}

type blockCommand struct{ aWord }

func (blockCommand) Help() string {
	return "No new hero can have it anywhere in their name, in any case, or disguised by digits or look-alike letters.\n\nExample: mud admin block rudeword"
}

func (c *blockCommand) Run(in *invocation) error {
	word, err := names.Parse(c.Word)
	if err != nil || len([]rune(store.WordSubject(word)))-len(store.WordSubject("")) < 3 {
		return errors.New("give one word of 3 to 20 letters, as it could be in a name")
	}
	if _, err := in.enact(store.Ruling{Kind: store.Block, Subject: store.WordSubject(word), Label: word}, lasts{}); err != nil {
		return err
	}
	in.printf("No new name can have %s in it.", word)
	having, err := in.Store.Names().With(in.ctx, word)
	if len(having) > 0 {
		in.printf("These lasting heroes keep theirs, unless you rename them: %s.", text.List(having, "and"))
	}
	return err
}

type unblockCommand struct{ aWord }

func (c *unblockCommand) Run(in *invocation) error {
	return in.repeal(store.Ruling{Kind: store.Block, Subject: store.WordSubject(c.Word), Label: c.Word}, "blocked")
}

type reportsCommand struct {
	listing
	Last int `default:"50" placeholder:"N" help:"How many to list, of the 500 that are kept (${default})."`
}

func (c *reportsCommand) Run(in *invocation) error {
	reports, err := in.Store.Talk().Posts(in.ctx, store.Report)
	if err != nil {
		return err
	}
	reports = reports[max(0, len(reports)-max(0, c.Last)):]
	table := [][]string{{"TIME", "FROM", "REPORT"}}
	for _, r := range reports {
		table = append(table, []string{time.UnixMilli(r.Sent).UTC().Format(time.RFC3339), r.Name, r.Words})
	}
	return c.print(in, reports, table, "Nobody has reported anything.")
}
