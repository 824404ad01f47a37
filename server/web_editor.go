package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"catacomb/internal/build"
	"catacomb/internal/build/webeditor"
	"catacomb/internal/content/native"
	"catacomb/internal/ops/quota"
	"catacomb/session"
)

const (
	// tokenHeader carries the builder's token. A page on another site cannot send a custom header, and a proxy may
	// want the Authorization header for itself.
	tokenHeader = "Catacomb-Token"
	// maxSaveBytes is large because a save holds a definition twice: before the edit and after it.
	maxSaveBytes = 1 << 20

	// A builder may make editorBurst requests at once, and then one in each editorInterval.
	editorBurst    = 100
	editorInterval = 100 * time.Millisecond
)

// An httpError is an HTTP status, with a message for the builder to read.
type httpError struct {
	status  int
	message string
}

func (e httpError) Error() string { return e.message }

// An editorFunc answers one request from a builder whose token has been checked.
type editorFunc func(webeditor.Editor, *http.Request) (any, error)

// addEditorRoutes adds the API that the realm editor in the browser calls.
func (s webServer) addEditorRoutes(mux *http.ServeMux) {
	var requestQuota *quota.Paced
	if s.config.Rate > 0 {
		requestQuota = quota.NewPaced(editorBurst, editorInterval)
	}
	route := func(pattern string, answer editorFunc) {
		mux.HandleFunc(pattern, s.editorHandler(answer, requestQuota))
	}
	route("GET /api/build/{realm}/map", func(e webeditor.Editor, r *http.Request) (any, error) {
		return e.Map(native.ParseKey("room " + r.FormValue("room")))
	})
	route("GET /api/build/{realm}/lists", func(e webeditor.Editor, r *http.Request) (any, error) {
		return e.Lists(r.FormValue("area"), r.FormValue("words"))
	})
	route("GET /api/build/{realm}/offers", func(e webeditor.Editor, r *http.Request) (any, error) {
		return e.Suggestions(native.Kind(r.FormValue("kind")), r.FormValue("area"), r.FormValue("words"))
	})
	route("GET /api/build/{realm}/form", func(e webeditor.Editor, r *http.Request) (any, error) {
		return e.Form(native.ParseKey(r.FormValue("key")))
	})
	route("POST /api/build/{realm}/form", saveForm)
}

func saveForm(e webeditor.Editor, r *http.Request) (any, error) {
	var edit webeditor.Edit
	err := json.NewDecoder(r.Body).Decode(&edit)
	if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		return nil, httpError{http.StatusRequestEntityTooLarge, "That is too much text to save. Shorten it."}
	}
	if err != nil {
		return nil, httpError{http.StatusBadRequest, "That is not a form."}
	}
	return e.Save(edit)
}

func (s webServer) editorHandler(answer editorFunc, requestQuota *quota.Paced) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
		defer cancel()
		r.Body = http.MaxBytesReader(w, r.Body, maxSaveBytes)
		w.Header().Set("Cache-Control", "no-store")

		builder, err := s.builderForToken(ctx, r, requestQuota)
		if err != nil {
			s.writeEditorError(w, r, err)
			return
		}
		body, err := answer(webeditor.Editor{Context: ctx, Service: s.buildService, Who: builder, Realm: r.PathValue("realm")}, r)
		if err != nil {
			s.writeEditorError(w, r, err)
			return
		}
		writeJSON(w, http.StatusOK, body)
	}
}

// builderForToken returns the builder who sent a request. It checks the signature and the quota first, so that a
// forged token or a flood of requests never reaches the database.
func (s webServer) builderForToken(ctx context.Context, r *http.Request, requestQuota *quota.Paced) (build.Builder, error) {
	ticket := s.tokenKey.Verify(r.Header.Get(tokenHeader), time.Now())
	if ticket == nil {
		return build.Builder{}, session.ErrVoidTicket
	}
	// The password's stamp is in the key so that a token from before a change of password cannot use up the hero's quota.
	quotaKey := fmt.Sprint(ticket.Hero, " ", ticket.PasswordStamp)
	if !requestQuota.Allow(quotaKey) {
		return build.Builder{}, httpError{http.StatusTooManyRequests, "That is too many requests. Try again in a moment."}
	}
	return s.host.BuilderBy(ctx, *ticket, s.clientAddress(r).String())
}

func (s webServer) writeEditorError(w http.ResponseWriter, r *http.Request, err error) {
	if rejection, isRejected := errors.AsType[*webeditor.Rejection](err); isRejected {
		status := http.StatusUnprocessableEntity
		if rejection.Form != nil {
			status = http.StatusConflict
		}
		writeJSON(w, status, rejection)
		return
	}
	failure := s.toHTTPError(r, err)
	writeJSON(w, failure.status, errorBody(failure.message))
}

// toHTTPError chooses what to tell the builder about an error. An unexpected error is logged, and its text is not sent.
func (s webServer) toHTTPError(r *http.Request, err error) httpError {
	if known, ok := errors.AsType[httpError](err); ok {
		return known
	}
	switch {
	case errors.Is(err, session.ErrVoidTicket):
		return httpError{http.StatusUnauthorized, "You are not logged in as a lasting hero. Log in again."}
	case errors.As(err, new(build.Refusal)):
		return httpError{http.StatusForbidden, err.Error()}
	case errors.As(err, new(webeditor.Missing)):
		return httpError{http.StatusNotFound, err.Error()}
	case r.Context().Err() == nil:
		s.log.Error("cannot answer a builder's page", "route", r.Pattern, "error", err)
	}
	return httpError{http.StatusServiceUnavailable, "The server cannot answer just now. Try again."}
}
