package session

import (
	"errors"
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/build/desk"
	"catacomb/internal/content/native"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/noun"
	"catacomb/internal/login/permit"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// A builder takes a hero to their drafts, and gives their commands there to the desk.
type builder struct {
	*lobby
	subject native.Key
}

// buildCommands work only in a draft, where they outrank a game's verbs of the same name.
func buildCommands() (all []command) {
	for _, c := range desk.Commands {
		all = append(all, command{
			name: c.Name, args: c.Args, help: c.Help, group: "Build", stored: true, inDraft: true, startsAnew: true,
			run: func(s *session, rest string) error { return s.builder.work(c, rest, s.chat.speaker()) },
		})
	}
	return all
}

func (a *avatar) asBuilder() build.Builder {
	return build.Builder{ID: a.hero.ID, Name: a.hero.Name, Speaker: a.identity(), IsAdmin: a.isAdmin()}
}

// built tells the player what the workshop has refused, or that it has failed.
func (a *avatar) built(err error) error {
	refusal, isRefused := errors.AsType[build.Refusal](err)
	switch {
	case isRefused:
		return a.reject("%s", refusal)
	case errors.Is(err, wire.ErrOutOfReach):
		return a.reject("The world is paused. Try again in a moment.")
	case err != nil:
		return a.storeFailed("That is not done", err)
	}
	return nil
}

func (b *builder) work(c desk.Command, rest string, speaker permit.Caller) error {
	// A builder's commands work in a fight, so that no draft can trap its own builder.
	if b.at.Busy && !b.at.Fighting {
		return errLater
	}
	who := b.asBuilder()
	who.Speaker = speaker
	var own error // of the session, which the desk only passes on
	err := c.Run(&desk.Desk{
		Context: b.ctx, Workshop: b.host.Workshop, Who: who, Realm: build.NameOf(b.at.Spec),
		Room: native.ParseKey("room " + string(b.at.Room)), Line: strings.TrimSpace(c.Name + " " + rest), Subject: &b.subject,
		Show: func(blocks ...event.Block) {
			b.catchUp()
			b.report(blocks...)
		},
		Act: func(in game.Input) error {
			own = b.actIfAbleTo(in)
			return own
		},
		Prompt: func(question string) (line string, _ error) {
			line, own = b.prompt(openQuestion(question, event.Choice{Label: "Save", Line: "."}))
			return line, own
		},
	}, rest)
	if own != nil {
		return own
	}
	if b.question == nil && !b.at.Busy {
		b.question = b.lastQuestion
	}
	return b.built(err)
}

func (b *builder) build(rest string, speaker permit.Caller) error {
	word, name := text.CutWord(rest)
	word = text.Fold(word)
	switch {
	case b.host.Workshop == nil:
		return b.reject("Building needs a server.")
	case word == "help":
		b.notify(desk.Guide)
		return nil
	case !b.hero.Lasting:
		return b.reject("Only a lasting hero can build, since a realm needs an owner. Type password to become one.")
	case word == "" || word == "list":
		return b.list()
	case name == "" && (word == "new" || word == "delete" || word == "withdraw"):
		return b.reject("Type build %s and the realm's name.", word)
	case word == "new":
		return b.start(name, speaker)
	case word == "delete":
		return b.delete(worldfile.Slug(name))
	case word == "withdraw":
		err := b.host.Workshop.Withdraw(b.ctx, b.asBuilder(), worldfile.Slug(name))
		if err == nil {
			b.notify("Withdrawn. The draft and everyone's characters are kept, and publish offers it again.")
		}
		return b.built(err)
	}
	spec := build.DraftOf(worldfile.Slug(rest))
	if b.at.Spec == spec {
		return b.actIfAbleTo(desk.StopTesting)
	}
	return b.visit(wire.Entry{Spec: spec})
}

func (b *builder) list() error {
	who := b.asBuilder()
	drafts, err := b.host.Workshop.Of(b.ctx, who)
	mayStart := false
	if err == nil {
		mayStart, err = b.host.Workshop.MayStart(b.ctx, who)
	}
	if err != nil {
		return b.built(err)
	}
	var rows [][]event.Choice
	for _, d := range drafts {
		rows = append(rows, []event.Choice{{Label: "build " + d.Name, Line: "build " + d.Name}, {Label: build.Progress(d)}})
	}
	if rows != nil {
		b.report(event.Heading("Your realms:"), event.Table(rows))
	}
	if mayStart {
		b.notify("Type build new NAME to start a realm, and help build to learn how.")
	} else {
		b.notify("You are not a builder, and so cannot start a realm. An admin can make you one, with: builder " + who.Name)
	}
	return nil
}

func (b *builder) start(words string, speaker permit.Caller) error {
	if err := b.getFree(); err != nil { // first, since it may have the line run again
		return err
	}
	title, from := noun.CutPhrase(words, "from")
	who := b.asBuilder()
	who.Speaker = speaker
	name, err := b.host.Workshop.Start(b.ctx, who, strings.Trim(title, `"`), worldfile.Slug(from))
	if err != nil {
		return b.built(err)
	}
	b.notify("Made the realm " + name + ". Only its builders can see this draft. Type help build for the commands.")
	return b.visit(wire.Entry{Spec: build.DraftOf(name)})
}

func (b *builder) delete(name string) error {
	if err := b.host.Workshop.MayDelete(b.ctx, b.asBuilder(), name); err != nil {
		return b.built(err)
	}
	answer, _, err := b.ask(openQuestion("That erases "+name+" for good, with its history and everyone's characters. Type its name again to be sure:"), nil)
	if err != nil {
		return err
	} else if worldfile.Slug(answer) != name {
		return b.reject("Nothing is deleted.")
	}
	if err := b.check(b.identity(), permit.ChangeAccount); err != nil {
		return err
	}
	if b.at.Spec.World == name || b.at.Spec == build.DraftOf(name) {
		if err := b.endVisit(); err != nil {
			return err
		}
	}
	err = b.host.Workshop.Delete(b.ctx, b.asBuilder(), name)
	if err == nil {
		b.notify("Deleted " + name + ".")
	}
	return b.built(err)
}

// admitToDraft refuses anyone who is not one of its builders. Any other zone needs no leave.
func (a *avatar) admitToDraft(spec game.Spec) error {
	if !spec.Policy().BuildersOnly {
		return nil
	}
	return a.host.Workshop.Prepare(a.ctx, a.asBuilder(), build.NameOf(spec))
}
