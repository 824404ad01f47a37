package wording

import (
	"hash/maphash"
	"sync/atomic"
)

// recentTemplates keeps the templates that Fill has parsed lately, since a fight fills the same few in every round. Each template has
// one place, and replaces whatever was there. So the cache needs no lock, and no realm can make it grow.
var (
	recentTemplates [256]atomic.Pointer[parsedTemplate]
	templateSeed    = maphash.MakeSeed()
)

type parsedTemplate struct {
	source string
	parts  template
}

func parseCached(source string) (template, error) {
	place := &recentTemplates[maphash.String(templateSeed, source)%uint64(len(recentTemplates))]
	if recent := place.Load(); recent != nil && recent.source == source {
		return recent.parts, nil
	}
	parts, err := parseTemplate(source)
	if err == nil {
		place.Store(&parsedTemplate{source, parts})
	}
	return parts, err
}
