package repair_test

import (
	"testing"

	"bfgp/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }
