"""Ask `classic serve` what a client of OmniParser would ask: python examples/omniparser_client.py URL IMAGE"""

import base64
import json
import sys
from pathlib import Path
from urllib.request import Request, urlopen

url, image = sys.argv[1:]
body = json.dumps({"base64_image": base64.b64encode(Path(image).read_bytes()).decode()})
with urlopen(Request(f"{url}/parse/", body.encode(), {"Content-Type": "application/json"})) as response:
    parsed = json.load(response)

for number, entry in enumerate(parsed["parsed_content_list"]):
    print(number, entry["type"], entry["content"], entry["bbox"])
