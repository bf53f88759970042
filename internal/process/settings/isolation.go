package settings

import (
	"errors"
	"strconv"
	"strings"
)

// readIsolation takes "previews", or a Boolean that applies to previews and WebApps alike.
func readIsolation(getenv func(string) string, s *Settings) error {
	const previewsOnly = "previews"
	type scope struct{ previews, webApps bool }
	var isolated scope
	err := read(getenv, "PREVIEW_ISOLATION", previewsOnly, &isolated, func(value string) (scope, error) {
		if strings.EqualFold(value, previewsOnly) {
			return scope{previews: true}, nil
		}
		all, err := strconv.ParseBool(value)
		if err != nil {
			return scope{}, errors.New("write previews, or true to isolate WebApps too, or false")
		}
		return scope{previews: all, webApps: all}, nil
	})
	s.Isolation, s.WebAppIsolation = isolated.previews, isolated.webApps
	return err
}
