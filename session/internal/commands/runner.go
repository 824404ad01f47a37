package commands

import (
	"errors"
	"strings"

	"catacomb/internal/content/shelf"
	"catacomb/internal/game"
	"catacomb/internal/login/permit"
	"catacomb/internal/ops/admin"
	"catacomb/internal/text"
	"catacomb/session/internal/account"
	"catacomb/session/internal/boards"
	"catacomb/session/internal/building"
	"catacomb/session/internal/chat"
	"catacomb/session/internal/lobby"
	"catacomb/session/internal/player"
	"catacomb/session/internal/shop"
)

// A Runner runs the session's own commands for one player, by calling the package that owns each.
type Runner struct {
	Player *player.Player
	Words  *Vocabulary

	Account *account.Account
	Boards  *boards.Boards
	Builder *building.Builder
	Chat    *chat.Chat
	Lobby   *lobby.Lobby
	Shop    *shop.Shop
	Worlds  *shelf.Shelf
	// Console is nil in a game that is played without a server.
	Console *admin.Console
}

// A Call is one use of a command.
type Call struct {
	Args string
	// Abbreviated means that the line was shorter than the command's name.
	Abbreviated bool
	// IsRetry means that the command has run before, and was put back to wait for a fight to end.
	IsRetry bool
}

// Run runs a command that has no Verb.
func (r *Runner) Run(c *Command, call Call) error {
	if c.guestRefusal != "" && !r.Player.Hero.Registered {
		return r.Player.Conv.Decline(c.guestRefusal)
	}
	return c.run(r, call)
}

// A handler runs one of the session's commands. The functions below make handlers of methods that take only the arguments.
type handler func(*Runner, Call) error

func on(method func(*Runner, string) error) handler {
	return func(r *Runner, call Call) error { return method(r, call.Args) }
}

func onAccount(method func(*account.Account, string) error) handler {
	return func(r *Runner, call Call) error { return method(r.Account, call.Args) }
}

func onBoards(method func(*boards.Boards, string) error) handler {
	return func(r *Runner, call Call) error { return method(r.Boards, call.Args) }
}

func onBuilder(method func(*building.Builder, string) error) handler {
	return func(r *Runner, call Call) error { return method(r.Builder, call.Args) }
}

func onChat(method func(*chat.Chat, string) error) handler {
	return func(r *Runner, call Call) error { return method(r.Chat, call.Args) }
}

func onLobby(method func(*lobby.Lobby, string) error) handler {
	return func(r *Runner, call Call) error { return method(r.Lobby, call.Args) }
}

func onShop(method func(*shop.Shop, string) error) handler {
	return func(r *Runner, call Call) error { return method(r.Shop, call.Args) }
}

func (r *Runner) top(board string) error { return r.Boards.Top(board, r.Words.boards()) }

func (r *Runner) quit(call Call) error { return r.Lobby.Quit(call.Abbreviated, call.IsRetry) }

func (r *Runner) rent(call Call) error {
	if !call.IsRetry {
		r.Player.Conv.Inform("server_rent", "lasting", r.Player.Hero.Registered)
	}
	return r.quit(call)
}

// report goes to the admins. In a realm, the word alone says how the hero is doing, as it does on a classic MUD.
func (r *Runner) report(call Call) error {
	if whom, isToSomeone := strings.CutPrefix(call.Args, "to "); isToSomeone {
		if isAnswered, err := r.addressMonster(whom); isAnswered || err != nil {
			return err
		}
	}
	if call.Args != "" || !r.Words.Policy().SavesCharacters {
		return r.Chat.ReportToAdmins(call.Args)
	}
	if err := r.Chat.CheckTalk("", string(game.Vitals)); err != nil {
		return err
	}
	return r.Player.Act(game.Input{Kind: game.Vitals})
}

func (r *Runner) login(call Call) error { return r.Lobby.SwitchHero(call.IsRetry) }

// stop ends what the hero is doing. The queue has already dropped the lines that waited ahead of the stop.
func (r *Runner) stop(Call) error {
	p := r.Player
	answered := p.Conv.FinishStop()
	if p.At.Ordered || p.At.Pending || p.At.Watching != "" {
		return p.TryAct(game.Input{Kind: game.Stop})
	}
	if !answered {
		p.Conv.Inform("server_nothing_waiting")
	}
	return nil
}

// admin passes a line to the admin console, which decides whether the hero may use it.
func (r *Runner) admin(line string) error {
	conv := r.Player.Conv
	if r.Console == nil {
		return conv.Decline("server_admin_needs_server")
	}
	args := admin.SplitArgs(line)
	if word, words := text.CutWord(line); word == "announce" && words != "" {
		// An announcement is free text, so its quotation marks are kept.
		args = []string{word, words}
	}
	var out strings.Builder
	run := func() error {
		return r.Console.Run(conv.Ctx, admin.Caller{Caller: r.Account.Identity(), Via: "game"}, args, &out)
	}
	err := run()
	if errors.Is(err, permit.ErrNeedsPassword) {
		if err := r.Account.Reauthenticate(); err != nil {
			return err
		}
		err = run()
	}
	conv.CatchUp()
	if err != nil {
		return conv.Reject("%s.", text.Capitalize(err.Error()))
	}
	conv.Notify(strings.TrimRight(out.String(), "\n"))
	return nil
}
