import pytest

from hotwash import open_trial
from hotwash.trial import entries
from hotwash.trial.reading import TrialFiles
from hotwash.trial.recording import record

SETTINGS = """title = "Viper week"
marking = "R&D ONLY"
logs = ["viper1_am.csv", "pm.csv"]
[blue]
p_kill = 0.6
targets = 4
p_intercept = 0.8
[red]
p_kill = 0.7
"""


@pytest.fixture
def day(write_log):
    """A synthetic trial with awkward names, two logs, a tally, and entries in every state."""
    shots = [
        "run,side,crew,shooter,target,time,note,outcome",
        "<b>x</b>,blue,A,Viper 1,Ghost,20,VIPER-1 was late,kill",
        "<b>x</b>,blue,A,Viper 2,Ghost,10,,miss",
        "</script>,blue,1,Viper 1,Ghost,,<r>x</r>,kill",
        *["$x$,red,1,Ghost,Viper 2,,,miss"] * 4,
        "=1+1,blue,1,Viper 2,Ghost,,,miss",
        "=1+1,blue,1,Viper 2,Ghost,,,unknown",
        "Viper 1,blue,A,Viper 1,Ghost,,,kill",
        "viper-1,blue,A,Viper 1,Ghost,,,miss",
        "007,blue,A,Jester,Ghost,,,miss",
    ]
    write_log(*shots, name="viper1_am.csv")
    folder = write_log("run,shots,kills", "007,6,2", "8,5,4", name="pm.csv", toml=SETTINGS)
    files, trial = TrialFiles(folder), open_trial(folder)
    for entry in (
        entries.ShotCorrection(shots=[trial.shot_ref(0)], outcome="kill", reason="viper 2 saw it"),
        entries.RunExclusion(run=trial.run_ref("007 (viper1_am.csv)"), reason="JESTER's stick broke"),
        entries.Lesson(run=trial.run_ref("=1+1"), lesson="A lesson for crew A: 1 shot at ghost is too few"),
        entries.RunExclusion(run=trial.run_ref("$x$"), reason="bad dice"),
        entries.Undo(number=4),
        entries.ShotExclusion(shots=[trial.shot_ref(8)], reason="a double entry"),
    ):
        record(files, entry)
    shots[9] = shots[9].replace("unknown", "wasted")
    write_log(*shots, name="viper1_am.csv")
    return open_trial(folder)
