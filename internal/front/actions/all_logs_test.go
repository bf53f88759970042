package actions

import (
	"errors"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = It("merges logs by time, keeps the order within each, and outlasts one that cannot be read", func() {
	texts := map[string]string{
		"app": "2027-01-01T00:00:02.5Z  indented\nno time\n2027-01-01T00:00:01Z clock set back\n2027-01-01T00:00:04Z last",
		"db":  "2027-01-01T00:00:02Z first\n2027-01-01T00:00:03Z \n",
	}
	lines, err := MergeLogs([]Log{{Name: "app"}, {Name: "away"}, {Name: "db"}}, func(log Log) (string, error) {
		if texts[log.Name] == "" {
			return "", errors.New("its node is away")
		}
		return texts[log.Name], nil
	})
	Expect(err).To(MatchError("its node is away"))
	var got []string
	for _, line := range lines {
		got = append(got, line.Name+"|"+line.Text)
	}
	Expect(got).To(HaveExactElements("db|first", "app| indented", "app|no time", "app|clock set back", "db|", "app|last"))
})
