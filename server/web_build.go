package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"catacomb/internal/build"
	"catacomb/internal/build/editor"
	"catacomb/internal/content/native"
	"catacomb/internal/ops/quota"
	"catacomb/session"
)

const (
	// Not Authorization, which a proxy in front may want for itself. No other site's page can send this one.
	tokenHeader = "Catacomb-Token"
	// A save has a definition twice, as it was and as it is to be.
	maxSave = 1 << 20

	buildBurst, buildEvery = 100, 100 * time.Millisecond
)

// A failure is an answer other than 200, whose words are for the builder.
type failure struct {
	status int
	words  string
}

func (f failure) Error() string { return f.words }

// routeBuilding serves the page's editor.
func (s *server) routeBuilding(mux *http.ServeMux) {
	var pace *quota.Paced
	if s.config.Rate > 0 {
		pace = quota.NewPaced(buildBurst, buildEvery)
	}
	route := func(pattern string, answer func(editor.Editor, *http.Request) (any, error)) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
			defer cancel()
			r.Body = http.MaxBytesReader(w, r.Body, maxSave)
			var body any
			who, err := s.builderBehind(ctx, r, pace)
			if err == nil {
				body, err = answer(editor.Editor{Context: ctx, Workshop: s.workshop, Who: who, Realm: r.PathValue("realm")}, r)
			}
			s.answerBuilder(w, r, body, err)
		})
	}
	route("GET /api/build/{realm}/map", func(e editor.Editor, r *http.Request) (any, error) {
		return e.Chart(native.ParseKey("room " + r.FormValue("room")))
	})
	route("GET /api/build/{realm}/lists", func(e editor.Editor, r *http.Request) (any, error) {
		return e.Lists(r.FormValue("area"), r.FormValue("words"))
	})
	route("GET /api/build/{realm}/offers", func(e editor.Editor, r *http.Request) (any, error) {
		return e.Offers(native.Kind(r.FormValue("kind")), r.FormValue("area"), r.FormValue("words"))
	})
	route("GET /api/build/{realm}/form", func(e editor.Editor, r *http.Request) (any, error) {
		return e.Form(native.ParseKey(r.FormValue("key")))
	})
	route("POST /api/build/{realm}/form", saveForm)
}

func saveForm(e editor.Editor, r *http.Request) (any, error) {
	var edit editor.Edit
	err := json.NewDecoder(r.Body).Decode(&edit)
	if _, isLarge := errors.AsType[*http.MaxBytesError](err); isLarge {
		return nil, failure{http.StatusRequestEntityTooLarge, "That is too much text to save. Shorten it."}
	} else if err != nil {
		return nil, failure{http.StatusBadRequest, "That is not a form."}
	}
	return e.Save(edit)
}

// builderBehind checks the token anew for every request, and asks nothing of the database for one that is forged or too frequent.
func (s *server) builderBehind(ctx context.Context, r *http.Request, pace *quota.Paced) (build.Builder, error) {
	ticket := s.tokens.verify(r.Header.Get(tokenHeader), time.Now())
	if ticket == nil {
		return build.Builder{}, session.ErrVoidTicket
	} else if !pace.Allow(fmt.Sprint(ticket.Hero, " ", ticket.PasswordStamp)) { // or an old password's token could use up the new one's share
		return build.Builder{}, failure{http.StatusTooManyRequests, "That is too many requests. Try again in a moment."}
	}
	return s.host.BuilderBy(ctx, *ticket, s.clientAddress(r).String())
}

func (s *server) answerBuilder(w http.ResponseWriter, r *http.Request, body any, err error) {
	status := http.StatusOK
	if rejection, isRejected := errors.AsType[*editor.Rejection](err); isRejected {
		status, body = http.StatusUnprocessableEntity, rejection
		if rejection.Form != nil {
			status = http.StatusConflict
		}
	} else if err != nil {
		f := s.failureOf(r, err)
		status = f.status
		body = map[string]string{"status": "error", "error": f.words}
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // a client that has gone needs no answer
}

func (s *server) failureOf(r *http.Request, err error) (f failure) {
	switch {
	case errors.As(err, &f):
		return f
	case errors.Is(err, session.ErrVoidTicket):
		return failure{http.StatusUnauthorized, "You are not logged in as a lasting hero. Log in again."}
	case errors.As(err, new(build.Refusal)):
		return failure{http.StatusForbidden, err.Error()}
	case errors.As(err, new(editor.Missing)):
		return failure{http.StatusNotFound, err.Error()}
	case r.Context().Err() == nil:
		s.log.Error("cannot answer a builder's page", "route", r.Pattern, "error", err)
	}
	return failure{http.StatusServiceUnavailable, "The server cannot answer just now. Try again."}
}
