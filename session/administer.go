package session

import (
	"errors"
	"strings"

	"catacomb/internal/login/permit"
	"catacomb/internal/ops/admin"
	"catacomb/internal/text"
)

func (a *avatar) caller() admin.Caller {
	return admin.Caller{Caller: a.identity(), Via: "game"}
}

// administer runs an admin's command, as the console would from anywhere else.
func administer(a *avatar, line string) error {
	if a.host.Console == nil {
		return a.reject("That is an admin command, and this game has no server.")
	}
	var out strings.Builder
	args := admin.Split(line)
	if word, words := text.CutWord(line); word == "announce" && words != "" {
		args = []string{word, words} // there is no shell here, so quotes are only quotes
	}
	err := a.host.Console.Run(a.ctx, a.caller(), args, &out)
	if errors.Is(err, permit.ErrNeedsPassword) {
		if err := (account{a}).askPasswordAgain(); err != nil {
			return err
		}
		err = a.host.Console.Run(a.ctx, a.caller(), args, &out)
	}
	a.catchUp()
	if err != nil {
		return a.reject("%s.", text.Capitalize(err.Error()))
	}
	a.notify(strings.TrimRight(out.String(), "\n"))
	return nil
}
