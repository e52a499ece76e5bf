// Asks Clang what the C API declares, and where WebAssembly puts each member of its structs.

import { execFileSync } from "node:child_process";

export interface Member {
  name: string;
  type: string;
  comment: string;
  offset: number;
}

export interface Struct {
  name: string;
  comment: string;
  size: number;
  members: Member[];
}

export interface Header {
  structs: Map<string, Struct>;
  /** The constants that follow each `typedef int32_t`, which count from 0. */
  enums: Map<string, string[]>;
  constants: Map<string, number>;
  functions: Map<string, { name: string; type: string }[]>;
}

interface Node {
  kind: string;
  name?: string;
  text?: string;
  value?: string;
  type?: { qualType: string };
  completeDefinition?: boolean;
  inner?: Node[];
}

function clang(folder: string, ...flags: string[]): string {
  const source = ["-x", "c", "-fsyntax-only", "-Wno-pragma-once-outside-header", `-I${folder}`, `${folder}/camber.h`];
  return execFileSync("emcc", [...source, ...flags.flatMap((flag) => ["-Xclang", flag])], {
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
}

const childrenOf = (node: Node, kind: string) => (node.inner ?? []).filter((child) => child.kind === kind);
const textOf = (node: Node): string => node.text ?? (node.inner ?? []).map(textOf).join("");
const commentOf = (node: Node) => childrenOf(node, "FullComment").map(textOf).join("").trim();
const declared = (node: Node) => ({ name: node.name ?? "", type: node.type?.qualType ?? "" });
const valueOf = (node: Node): string | undefined => node.value ?? node.inner?.map(valueOf).find(Boolean);

function structOf(node: Node, layouts: string): Struct {
  const { name } = declared(node);
  const layout = new RegExp(String.raw`Type: struct ${name}\s[^]*?Size:(\d+)[^]*?FieldOffsets: \[(.*)\]`).exec(layouts);
  if (!layout) throw new Error(`Clang gave no layout for ${name}`);
  const offsets = layout[2].split(",").map((bits) => Number(bits) / 8);
  const members = childrenOf(node, "FieldDecl").map((member, i) => ({
    ...declared(member),
    comment: commentOf(member),
    offset: offsets[i],
  }));
  return { name, comment: commentOf(node), size: Number(layout[1]) / 8, members };
}

export function readHeader(folder: string): Header {
  const nodes = (JSON.parse(clang(folder, "-ast-dump=json")) as Node).inner ?? [];
  const layouts = clang(folder, "-fdump-record-layouts-complete", "-fdump-record-layouts-simple");
  const header: Header = { structs: new Map(), enums: new Map(), constants: new Map(), functions: new Map() };

  nodes.forEach((node, i) => {
    const { name } = declared(node);
    if (node.kind === "EnumDecl") {
      const constants = childrenOf(node, "EnumConstantDecl");
      for (const [place, constant] of constants.entries()) {
        header.constants.set(declared(constant).name, Number(valueOf(constant) ?? place));
      }
      const before = declared(nodes[i - 1]);
      const names = constants.map((constant) => declared(constant).name);
      if (before.type === "int32_t") header.enums.set(before.name, names);
    } else if (name.startsWith("camber_") && node.kind === "RecordDecl" && node.completeDefinition) {
      header.structs.set(name, structOf(node, layouts));
    } else if (name.startsWith("camber_") && node.kind === "FunctionDecl") {
      header.functions.set(name, childrenOf(node, "ParmVarDecl").map(declared));
    }
  });
  return header;
}
