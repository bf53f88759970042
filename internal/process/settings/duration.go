package settings

import (
	"errors"
	"regexp"
	"strconv"
	"time"
)

const (
	day = 24 * time.Hour
	// longestDuration keeps every sum of a time and a duration far from overflow.
	longestDuration = 100 * 365 * day
)

var durationForm = regexp.MustCompile(`^(?:([0-9]{1,5})d)?([0-9][0-9.hms]*)?$`)

// ParseDuration reads a positive duration such as 90m, 36h, 7d or 1d12h.
func ParseDuration(text string) (time.Duration, error) {
	malformed := errors.New("write a positive duration such as 90m, 36h or 7d")
	parts := durationForm.FindStringSubmatch(text)
	if parts == nil {
		return 0, malformed
	}
	days, _ := strconv.Atoi("0" + parts[1])
	rest, err := time.ParseDuration("0s" + parts[2])
	if err != nil || days == 0 && rest == 0 {
		return 0, malformed
	}
	if rest > longestDuration-time.Duration(days)*day {
		return 0, errors.New("must be at most 100 years")
	}
	return time.Duration(days)*day + rest, nil
}
