package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"catacomb/internal/build"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/login/permit"
	"catacomb/internal/ops/admin"
)

// transfer serves pull and push, for a builder who has no shell here.
func (s *server) transfer(ctx context.Context, args []string, from permit.Caller, in io.Reader, out io.Writer) error {
	if len(args) != 2 {
		return errors.New("give one file, as in pull REALM/AREA > AREA.toml and push REALM/AREA < AREA.toml; pull REALM lists its files")
	}
	name, area, _ := strings.Cut(strings.TrimSuffix(strings.ToLower(args[1]), ".toml"), "/")
	name = worldfile.Slug(name)
	area = worldfile.Fold(area)
	who, limit, err := s.builderOf(ctx, from, name)
	if err != nil {
		return err
	}
	if args[0] == "pull" {
		file, err := s.workshop.Pull(ctx, who, name, area)
		_, _ = io.WriteString(out, file) // to a buffer
		return err
	}
	file, err := io.ReadAll(io.LimitReader(in, int64(limit)+1))
	if err != nil {
		return fmt.Errorf("the file did not all arrive, so nothing was changed: %w", err)
	} else if len(file) > limit {
		return fmt.Errorf("that file is over %d MiB, so nothing was changed; split it into several areas", limit>>20)
	}
	// An upload can be made to last, so a ruling may have come since it began.
	who, _, err = s.builderOf(ctx, from, name)
	if err != nil {
		return err
	}
	outcome, err := s.workshop.Push(ctx, who, name, area, string(file))
	switch {
	case err != nil:
		return err
	case outcome.Revision == 0:
		_, err = fmt.Fprintln(out, "The draft has all of that already.")
	default:
		_, err = fmt.Fprintf(out, "Pushed %s/%s as revision %d. Type publish in the draft to give it to players.\n", name, area, outcome.Revision)
	}
	for _, note := range outcome.Notes {
		_, err = fmt.Fprintln(out, "Note:", note)
	}
	return err
}

//nolint:staticcheck // the advice is a sentence
var errUnknownKey = errors.New("this key is no hero's; log in with it and type keys add. " + admin.OtherKeyAdvice)

// builderOf returns the first of a key's heroes who builds a realm and is not banned, and the most that they may push.
func (s *server) builderOf(ctx context.Context, from permit.Caller, realm string) (who build.Builder, limit int, err error) {
	heroes, err := s.store.Drafts().HeroesOfKey(ctx, from.Key)
	if err != nil {
		return who, 0, err
	}
	judge := s.host.Judge()
	who = build.Builder{Name: "an admin"}
	refusal := errUnknownKey
	var ban error
	for _, hero := range heroes {
		caller := permit.Caller{Hero: hero.ID, Name: hero.Name, Key: from.Key, Address: from.Address}
		if err := judge.Check(ctx, caller, permit.Connect); err != nil {
			ban = err
			continue
		}
		who = build.Builder{ID: hero.ID, Name: hero.Name, Speaker: caller}
		limit, refusal = s.workshop.MaxPush(ctx, who, realm)
		if refusal == nil {
			return who, limit, nil
		}
	}
	if !judge.Allows(ctx, from, permit.Administer) {
		return who, 0, cmp.Or(ban, refusal)
	}
	who.IsAdmin = true
	limit, err = s.workshop.MaxPush(ctx, who, realm)
	return who, limit, err
}

// An upload is a command's input. It gives up on a client that stops sending.
type upload struct {
	channel  *sshChannel
	patience time.Duration
}

// Read tells the end of a file from that of the connection, which look alike, by whether the client still answers.
func (u upload) Read(p []byte) (int, error) {
	defer time.AfterFunc(u.patience, func() { _ = u.channel.conn.Close() }).Stop()
	n, err := u.channel.stream.Read(p)
	if errors.Is(err, io.EOF) {
		if _, lost := u.channel.stream.SendRequest("keepalive@openssh.com", true, nil); lost != nil {
			return n, io.ErrUnexpectedEOF
		}
	}
	return n, err
}
