"""In place of a job's process. It tells of some progress, and then answers with the file `answer`."""

import json
import sys
import time
from pathlib import Path

from matclash_app.web import background

background.follow_the_server()
answer = Path(sys.argv[1], "answer")
print(json.dumps({"done": 0.25, "doing": "waiting for the test"}), flush=True)
while not answer.exists():
    time.sleep(0.01)
print(answer.read_text(), flush=True)
