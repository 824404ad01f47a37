package build

import (
	"context"
	"errors"

	"catacomb/internal/content/native"
	"catacomb/internal/login/permit"
)

// checkPermission asks package permit whether the builder may do something, and turns a denial into a Refusal.
func (s *Service) checkPermission(ctx context.Context, who Builder, action permit.Action) error {
	caller := who.Speaker
	caller.Hero = who.ID
	caller.Name = who.Name
	judge := permit.Checker{Store: s.Store, EveryoneMayBuild: s.AnyoneMayBuild || who.IsAdmin}
	err := judge.Check(ctx, caller, action)
	if refusal, isRefused := errors.AsType[permit.Refusal](err); isRefused {
		return Refusal(refusal)
	}
	return err
}

// MayStart reports whether a registered hero may start realms of their own.
func (s *Service) MayStart(ctx context.Context, who Builder) (bool, error) {
	err := s.checkPermission(ctx, who, permit.StartRealm)
	if errors.As(err, new(Refusal)) {
		return false, nil
	}
	return err == nil, err
}

// refuseBlockedTitles refuses a blocked word in a new title of the realm or of an area, since those are shown outside the realm.
func (c *Change) refuseBlockedTitles() error {
	for _, key := range c.order {
		edited := c.edited[key]
		isShownOutside := key.Kind == native.RealmKind || key.Kind == native.AreaKind
		if !isShownOutside || edited == nil || edited.Title() == c.Title(key) {
			continue
		}
		if err := c.draft.service.checkPermission(c.ctx, c.who, permit.UseName(edited.Title())); err != nil {
			return err
		}
	}
	return nil
}
