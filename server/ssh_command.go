package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"charm.land/ssh"

	"catacomb/internal/login/permit"
	"catacomb/internal/ops/admin"
	"catacomb/internal/store"
	"catacomb/internal/store/records"
	"catacomb/internal/text"
)

// serveSSHCommand serves ssh HOST COMMAND. It sends the command's output and its exit status.
func (s sshServer) serveSSHCommand(ctx context.Context, sess ssh.Session, channel *sshChannel, fingerprint string) {
	caller := permit.Caller{Key: fingerprint, Address: channel.conn.slot.Address.String()}
	in := uploadReader{channel: channel, timeout: s.config.LoginTimeout}
	var out bytes.Buffer
	err := s.withServices(func() error { return s.runSSHCommand(ctx, sess.RawCommand(), caller, in, &out) })

	// A client that never reads the output must not keep its slot for ever.
	closeTimer := time.AfterFunc(s.config.LoginTimeout, func() { _ = channel.conn.Close() })
	defer closeTimer.Stop()
	_, _ = out.WriteTo(sess)
	status := 0
	if err != nil {
		_, _ = fmt.Fprintln(sess.Stderr(), err)
		status = 1
	}
	_ = sess.Exit(status)
}

// runSSHCommand runs one command. Anyone may read the records, and builders may pull and push their drafts. Every other
// command is for admins.
func (s sshServer) runSSHCommand(ctx context.Context, line string, caller permit.Caller, in io.Reader, out io.Writer) error {
	if err := s.host.Checker().Check(ctx, caller, permit.Connect); err != nil {
		return err
	}
	if !utf8.ValidString(line) {
		return errors.New("that command is not UTF-8; set your terminal's encoding to UTF-8")
	}
	args := admin.SplitArgs(text.Clean(line))
	if len(args) > 0 && args[0] == "admin" {
		args = args[1:]
	}
	if len(args) == 0 || admin.IsCommand(args[0]) || args[0] == "--help" {
		return s.runAdminCommand(ctx, admin.Caller{Caller: caller, Via: "ssh"}, args, out)
	}
	if args[0] == "pull" || args[0] == "push" {
		return s.pullOrPush(ctx, args, caller, in, out)
	}
	return s.printRecords(ctx, args, caller.Key, out)
}

// printRecords runs top, history or score.
func (s sshServer) printRecords(ctx context.Context, args []string, key string, out io.Writer) error {
	asJSON := slices.Contains(args, "--json")
	args = slices.DeleteFunc(args, func(arg string) bool { return arg == "--json" })
	command, subject, _ := strings.Cut(strings.Join(args, " "), " ")
	report, err := s.readRecords(ctx, command, subject, key)
	switch {
	case err != nil:
		return err
	case asJSON:
		return json.NewEncoder(out).Encode(report)
	}
	_, err = fmt.Fprintln(out, report)
	return err
}

func (s sshServer) readRecords(ctx context.Context, command, subject, key string) (fmt.Stringer, error) {
	s.recordsMu.Lock()
	defer s.recordsMu.Unlock()
	if command == "top" {
		return records.ReadTop(ctx, s.store, subject, 0, "")
	}
	if command != "history" && command != "score" {
		return nil, fmt.Errorf("there is no command %q; try top [BOARD], history [NAME] or score [NAME], each with --json, "+
			"or give none to play", command)
	}
	hero, err := s.store.LastHero(ctx, key)
	if subject != "" {
		hero, err = s.store.HeroNamed(ctx, subject)
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, fmt.Errorf("there is no such lasting hero; come with the key of one, or type %s NAME", command)
	case err != nil:
		return nil, err
	case command == "history":
		return records.ReadHistory(ctx, s.store, hero.ID, hero.Name)
	}
	return records.ReadScore(ctx, s.store, hero.ID, hero.Name)
}
