// Package building takes a builder to their drafts, and passes their commands there to package olc.
// The command table calls it.
package building

import (
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/build/olc"
	"catacomb/internal/content/native"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/noun"
	"catacomb/internal/login/permit"
	"catacomb/internal/text"
	"catacomb/internal/wire"
	"catacomb/session/internal/account"
	"catacomb/session/internal/chat"
	"catacomb/session/internal/conversation"
	"catacomb/session/internal/lobby"
	"catacomb/session/internal/player"
)

// A Builder is one hero's access to the build service.
type Builder struct {
	player  *player.Player
	conv    *conversation.Conversation
	account *account.Account
	chat    *chat.Chat
	lobby   *lobby.Lobby
	// buildService is nil in a game that is played without a server.
	buildService *build.Service

	// subject is what the builder last made or changed. A command that names nothing applies to it.
	subject native.Key
}

// New returns a player's access to the build service.
func New(p *player.Player, acct *account.Account, c *chat.Chat, l *lobby.Lobby, buildService *build.Service) *Builder {
	return &Builder{player: p, conv: p.Conv, account: acct, chat: c, lobby: l, buildService: buildService}
}

// author identifies the builder for a command that writes text, to which a mute applies.
func (b *Builder) author() build.Builder {
	who := b.account.AsBuilder()
	who.Speaker = b.chat.Speaker()
	return who
}

// Edit runs one of the building commands in the hero's draft. It works in a fight, so that no draft can trap its builder.
func (b *Builder) Edit(command olc.Command, args string) error {
	p := b.player
	if p.At.Busy && !p.At.Fighting {
		return player.ErrLater
	}
	// Package olc passes on the errors of the callbacks, which must not be explained as the build service's.
	var sessionErr error
	err := command.Run(&olc.Env{
		Context: b.conv.Ctx,
		Service: b.buildService,
		Who:     b.author(),
		Realm:   build.NameOf(p.At.Spec),
		Room:    native.ParseKey("room " + string(p.At.Room)),
		Line:    strings.TrimSpace(command.Name + " " + args),
		Subject: &b.subject,
		Show: func(blocks ...event.Block) {
			b.conv.CatchUp()
			b.conv.Report(blocks...)
		},
		Act: func(input game.Input) error {
			sessionErr = p.TryAct(input)
			return sessionErr
		},
		Pin: b.conv.Pin,
		Prompt: func(prompt string) (string, error) {
			line, err := b.conv.Prompt(conversation.NewQuestion(prompt, event.Choice{Label: "Save", Line: "."}))
			sessionErr = err
			return line, err
		},
	}, args)
	if sessionErr != nil {
		return sessionErr
	}
	if !p.At.Busy {
		b.conv.RepeatGameQuestion()
	}
	return p.ExplainBuildError(err)
}

// Build runs the build command.
func (b *Builder) Build(args string) error {
	action, name := text.CutWord(args)
	action = text.Fold(action)
	switch {
	case b.buildService == nil:
		return b.conv.Reject("Building needs a server.")
	case action == "help":
		b.conv.Notify(olc.Guide)
		return nil
	case !b.player.Hero.Registered:
		return b.conv.Reject("Only a lasting hero can build, since a realm needs an owner. Type password to become one.")
	case action == "" || action == "list":
		return b.listDrafts()
	case name == "" && (action == "new" || action == "delete" || action == "withdraw"):
		return b.conv.Reject("Type build %s and the realm's name.", action)
	case action == "new":
		return b.create(name)
	case action == "delete":
		return b.delete(worldfile.Slug(name))
	case action == "withdraw":
		return b.withdraw(worldfile.Slug(name))
	}
	draft := build.DraftOf(worldfile.Slug(args))
	if b.player.At.Spec == draft {
		return b.player.TryAct(olc.StopTesting)
	}
	return b.lobby.Visit(wire.Entry{Spec: draft})
}

func (b *Builder) listDrafts() error {
	who := b.account.AsBuilder()
	drafts, err := b.buildService.DraftsOf(b.conv.Ctx, who)
	if err != nil {
		return b.player.ExplainBuildError(err)
	}
	mayStart, err := b.buildService.MayStart(b.conv.Ctx, who)
	if err != nil {
		return b.player.ExplainBuildError(err)
	}
	var rows [][]event.Choice
	for _, draft := range drafts {
		line := "build " + draft.Name
		rows = append(rows, []event.Choice{{Label: line, Line: line}, {Label: build.Progress(draft)}})
	}
	if rows != nil {
		b.conv.Report(event.Heading("Your realms:"), event.Table(rows))
	}
	if mayStart {
		b.conv.Notify("Type build new NAME to start a realm, and help build to learn how.")
	} else {
		b.conv.Notify("You are not a builder, and so cannot start a realm. An admin can make you one, with: builder " + who.Name)
	}
	return nil
}

func (b *Builder) create(words string) error {
	// This check comes first because it may make the whole command run again later.
	if err := b.lobby.DeferUntilFightEnds(); err != nil {
		return err
	}
	title, original := noun.CutPhrase(words, "from")
	name, err := b.buildService.Start(b.conv.Ctx, b.author(), strings.Trim(title, `"`), worldfile.Slug(original))
	if err != nil {
		return b.player.ExplainBuildError(err)
	}
	b.conv.Notify("Made the realm " + name + ". Only its builders can see this draft. Type help build for the commands.")
	return b.lobby.Visit(wire.Entry{Spec: build.DraftOf(name)})
}

func (b *Builder) withdraw(name string) error {
	if err := b.buildService.Withdraw(b.conv.Ctx, b.account.AsBuilder(), name); err != nil {
		return b.player.ExplainBuildError(err)
	}
	b.conv.Notify("Withdrawn. The draft and everyone's characters are kept, and publish offers it again.")
	return nil
}

func (b *Builder) delete(name string) error {
	warning, err := b.buildService.MayDelete(b.conv.Ctx, b.account.AsBuilder(), name)
	if err != nil {
		return b.player.ExplainBuildError(err)
	}
	if err := b.confirmDelete(name, warning); err != nil {
		return err
	}
	if here := b.player.At.Spec; here.World == name || here == build.DraftOf(name) {
		if err := b.lobby.EndVisit(); err != nil {
			return err
		}
	}
	if err := b.buildService.Delete(b.conv.Ctx, b.account.AsBuilder(), name); err != nil {
		return b.player.ExplainBuildError(err)
	}
	b.conv.Notify("Deleted " + name + ".")
	return nil
}

func (b *Builder) confirmDelete(name, warning string) error {
	prompt := warning + " Type its name again to be sure:"
	answer, _, err := b.conv.Ask(conversation.NewQuestion(prompt), nil)
	if err != nil {
		return err
	}
	if worldfile.Slug(answer) != name {
		return b.conv.Reject("Nothing is deleted.")
	}
	return b.account.Check(b.account.Identity(), permit.ChangeAccount)
}
